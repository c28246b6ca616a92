import type { Pointer } from '#core/pointer.ts';
import { quoted, type Codec } from '../../kit/code/codecs.ts';
import {
  at,
  attribute,
  block,
  blocks,
  camel,
  ignored,
  same,
  wirePath,
  type Block,
  type Blocks,
  type Body,
} from '../../kit/code/mapping.ts';

export const updatePolicy = ignored('it is never stored; a roll is an action of its own');
export const headroom = same('cpu_per_unit', 'memory_per_unit', 'gpu_per_unit', 'num_of_units');
export const taint = same('key', 'value', 'effect');
export const pair = same('key', 'value');
export const shutdownHours = same('is_enabled', 'time_windows');

export const sizeFilters = (vcpu: 'Vcpu' | 'VCpu'): Body => ({
  min_vcpu: at(`/min${vcpu}`),
  max_vcpu: at(`/max${vcpu}`),
  min_memory_gib: at('/minMemoryGiB'),
  max_memory_gib: at('/maxMemoryGiB'),
});

export const headroomsAndTasks = (unit: Body): Body => ({
  autoscale_headrooms: blocks(unit, { path: '/autoScale/headrooms' }),
  scheduling_task: blocks(
    {
      ...same('is_enabled', 'cron_expression', 'task_type'),
      task_headroom: blocks(unit, { path: '/config/headrooms', pulumi: 'taskHeadrooms' }),
    },
    { path: '/scheduling/tasks', pulumi: 'schedulingTasks' },
  ),
});

/** What the AWS and GKE launch specs share. */
export const kubernetesLaunchSpec: Body = {
  labels: blocks(pair),
  taints: blocks(taint),
  autoscale_headrooms_automatic: block(same('auto_headroom_percentage'), {
    path: '/autoScale',
    pulumiList: 'autoscaleHeadroomsAutomatics',
  }),
  ...headroomsAndTasks(headroom),
  scheduling_shutdown_hours: block(shutdownHours, { path: '/scheduling/shutdownHours' }),
  create_options: ignored('it is chosen when the group is created, and never stored'),
  update_policy: updatePolicy,
};

/** The same fields, beneath a path on the wire. */
export const under = (prefix: Pointer, body: Body): Body =>
  Object.fromEntries(
    Object.entries(body).map(([name, field]) => [name, { ...field, path: prefix + wirePath(name, field) }]),
  );

/** Some fields of another kind's table. */
export const only = (body: Body, ...names: string[]): Body =>
  Object.fromEntries(Object.entries(body).filter(([name]) => names.includes(name)));

export const bodyOf = (field: Body[string] | undefined): Body => (field && 'body' in field ? field.body : {});

export const capacity: Body = {
  min_size: at('/capacity/minimum'),
  max_size: at('/capacity/maximum'),
  desired_capacity: at('/capacity/target'),
};

export const logging = (store: string): Block =>
  block({ export: block({ [store]: block(same('id'), { pulumiList: `${camel(store)}s` }) }) });

/** Numbers on the wire, strings in code. */
const ports: Codec = {
  toCode: (wire) => (Array.isArray(wire) ? wire.map((port) => quoted.toCode(port) ?? port) : wire),
  fromCode: (code) => (Array.isArray(code) ? code.map((port) => quoted.fromCode(port) ?? port) : code),
};

export const backendServices = (path: Pointer, more: Body = {}): Blocks =>
  blocks(
    {
      service_name: at('/backendServiceName'),
      ...same('location_type', 'scheme'),
      named_ports: block(
        { ...same('name'), ports: attribute({ codec: ports }) },
        { pulumiList: 'namedPorts' },
      ),
      ...more,
    },
    { path },
  );
