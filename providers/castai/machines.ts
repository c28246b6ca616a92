import { isObject, type JsonObject } from '#core/json.ts';
import type { Capacity, Cloud, MachineType } from '#core/machines/catalog.ts';
import type { Constraint, ListConstraint, MachineQuery } from '#core/machines/query.ts';
import type { Pointer } from '#core/pointer.ts';
import { answerOf } from '../catalog/answer.ts';
import { Fields, GPUS, MEMORY_MIB, VCPUS, type ListSpec } from '../catalog/fields.ts';
import type { Kind } from '../provider.ts';
import type { Client } from './client.ts';
import { cloudOf } from './cluster.ts';
import { familyAtCast, familyKey } from './families.ts';
import { templateDocument } from './wire.ts';

const at = (path: string): Pointer => `/constraints/${path}`;
const SWITCHES: Record<Capacity, Pointer> = { 'on-demand': at('onDemand'), spot: at('spot') };
const FALLBACKS = at('useSpotFallbacks');

/** With neither switch on, a template buys on demand. Fallback nodes are on demand too. */
function capacity(fields: Fields): ListConstraint {
  const spot = fields.value(SWITCHES.spot) === true;
  const fallsBack = fields.value(FALLBACKS) === true;
  const onDemand = !spot || fallsBack || fields.value(SWITCHES['on-demand']) === true;
  return {
    facet: 'capacity',
    title: 'capacity type',
    path: SWITCHES.spot,
    values: [...(onDemand ? ['on-demand'] : []), ...(spot ? ['spot'] : [])],
    write: (next) => [
      ...Object.entries(SWITCHES)
        .map(([name, path]) => ({ path, value: next.includes(name) }))
        .filter(({ path, value }) => value !== (fields.value(path) === true)),
      ...(fallsBack && next.length < 2 ? [{ path: FALLBACKS, value: false }] : []),
    ],
  };
}

function families(fields: Fields, cloud: Cloud): ListConstraint[] {
  const spec: ListSpec = {
    facet: 'family',
    title: 'instance family',
    read: (machine) => [familyAtCast(machine)],
    normalise: (name) => familyKey(cloud, name),
  };
  return [
    fields.list(at('instanceFamilies/include'), spec),
    fields.list(at('instanceFamilies/exclude'), { ...spec, excludes: true }),
  ];
}

function traits(fields: Fields): Constraint[] {
  const burstable = at('burstable');
  const allowsBurstable = fields.value(burstable) === 'ENABLED';
  const is = (category: MachineType['category']) => (machine: MachineType) => machine.category === category;
  return [
    ...fields.trait(at('computeOptimized'), 'compute-optimised', is('compute')),
    ...fields.trait(at('bareMetal'), 'bare-metal', ({ metal }) => metal),
    ...fields.trait(at('isGpuOnly'), 'GPU', ({ gpus }) => gpus > 0, fields.value(at('isGpuOnly')) || null),
    ...fields
      .trait(burstable, 'burstable', is('burstable'), allowsBurstable ? null : false)
      .map((constraint) => ({ ...constraint, write: () => [{ path: burstable, value: 'ENABLED' }] })),
  ];
}

/** What the catalogue makes of a template. CAST AI's own answer, where there is one, goes on top. */
export function templateMachines(
  template: JsonObject,
  cloud: Cloud,
  region: string | undefined,
): MachineQuery {
  // Defaults as in castai/terraform-provider-castai, castai/resource_node_template.go.
  const defaults: Record<Pointer, string[] | string> = {
    [at('architectures')]: ['amd64'],
    [at('burstable')]: 'DISABLED',
  };
  const fields = new Fields(template, { origin: 'the default', valueAt: (path) => defaults[path] });
  const isGpuOnly = fields.value(at('isGpuOnly')) === true;
  const systems = fields.value(at('os'));
  return {
    clouds: [cloud],
    location: region === undefined ? {} : { region, source: 'the cluster' },
    constraints: [
      ...families(fields, cloud),
      fields.list(at('architectures'), { facet: 'architecture', title: 'architecture' }),
      capacity(fields),
      ...fields.bounds(VCPUS, at('minCpu'), at('maxCpu')),
      ...fields.bounds(MEMORY_MIB, at('minMemory'), at('maxMemory')),
      ...(isGpuOnly ? fields.bounds(GPUS, at('gpu/minCount'), at('gpu/maxCount')) : []),
      fields.list(at('cpuManufacturers'), {
        facet: 'other',
        title: 'processor maker',
        read: ({ processor }) => (processor ? [processor.toUpperCase()] : ['INTEL', 'AMD']),
      }),
      ...traits(fields),
    ],
    notApplied: fields.unapplied({
      [at('azs')]: 'Zones',
      [at('storageOptimized')]: 'Storage optimised',
      [at('maxPricePerCpu')]: 'Highest price per vCPU',
      [at('dedicatedNodeAffinity')]: 'Dedicated nodes',
      [at('gpu/manufacturers')]: 'GPU makers',
      [at('gpu/includeNames')]: 'GPU models',
      [at('gpu/excludeNames')]: 'Excluded GPU models',
      ...(!isGpuOnly && { [at('gpu/minCount')]: 'Fewest GPUs', [at('gpu/maxCount')]: 'Most GPUs' }),
      ...(Array.isArray(systems) && systems.includes('windows') && { [at('os')]: 'Operating system' }),
    }),
    limit:
      fields.value(at('resourceLimits/cpuLimitEnabled')) === true
        ? fields.limit(at('resourceLimits/cpuLimitMaxCores'), 'vCPU')
        : undefined,
  };
}

export function machinesOf(client: Client): Kind['machines'] {
  return async (parent, template) => {
    const cluster = await client.cluster(parent);
    const cloud = cloudOf(cluster);
    if (cloud === undefined) return undefined;
    const { constraints } = templateDocument(template);
    const answer = await answerOf('CAST AI', async () => {
      const types = await client.matchingTypes(parent, {
        constraints: isObject(constraints) ? constraints : {},
      });
      return types.map(({ name, cpu, memory, architecture }) => ({
        type: name,
        vcpus: cpu,
        memoryGiB: memory && memory / 1024,
        architecture: architecture === 'arm64' || architecture === 'amd64' ? architecture : undefined,
      }));
    });
    return { ...templateMachines(template, cloud, cluster.region?.name ?? undefined), answer };
  };
}
