import { at, block, blocks, ignored, same, type Body } from '../../kit/code/mapping.ts';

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
