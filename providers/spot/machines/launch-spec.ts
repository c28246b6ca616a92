import { humanise } from '#core/form/words.ts';
import { isObject, own, type JsonObject } from '#core/json.ts';
import type { Category, MachineType } from '#core/machines/catalog.ts';
import { regionOfZone } from '#core/machines/cost.ts';
import type { Constraint, ListConstraint, MachineQuery, UnappliedFilter } from '#core/machines/query.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import { Fields, GPUS, imposed, MEMORY_GIB, VCPUS } from '../../catalog/fields.ts';
import { strings } from '../../kit/facts.ts';
import { FROM_CLUSTER, inRegion, spotShare } from './shared.ts';

/** Spot's names for the catalogue's categories. */
export const CATEGORIES: Record<Category, string> = {
  general: 'General_purpose',
  burstable: 'General_purpose',
  compute: 'Compute_optimized',
  hpc: 'Compute_optimized',
  memory: 'Memory_optimized',
  storage: 'Storage_optimized',
  gpu: 'Accelerated_computing',
  accelerator: 'Accelerated_computing',
};

const TYPES = { facet: 'type', title: 'instance type' } as const;

/** The filters that the catalogue has no facts for, where their names do not read as words. */
const FILTER_TITLES: Record<string, string> = {
  minEnis: 'Network interfaces',
  isEnaSupported: 'ENA support',
  minNetworkPerformance: 'Least network bandwidth',
  maxNetworkPerformance: 'Most network bandwidth',
  minInstancePrice: 'Lowest price',
  maxInstancePrice: 'Highest price',
};

const lowerCase = (name: string): string => name.toLowerCase();

/** Whether `name` fits a pattern in which `*` stands for any text. */
function fits(name: string, pattern: string): boolean {
  const [start = '', ...parts] = pattern.split('*');
  const end = parts.pop();
  if (end === undefined) return name === pattern;
  let position = name.startsWith(start) ? start.length : -1;
  for (const part of parts) {
    const found = position < 0 ? -1 : name.indexOf(part, position);
    position = found < 0 ? -1 : found + part.length;
  }
  return position >= 0 && name.slice(position).endsWith(end);
}

/** Families may be patterns, in either case: "C*". */
function families(fields: Fields, path: Pointer, excludes: boolean): ListConstraint {
  const patterns = strings(fields.value(path)).filter((value) => value.includes('*'));
  const read = ({ family }: MachineType): string[] => [
    family,
    ...patterns.filter((pattern) => fits(family, lowerCase(pattern))),
  ];
  return fields.list(path, {
    facet: 'family',
    title: 'instance family',
    normalise: lowerCase,
    read,
    excludes,
  });
}

const CLUSTER_FILTERS = '/compute/instanceTypes/filters';

/** The filters beneath `root`, which are spelt alike in a cluster and in a group, on AWS and on GKE. */
function filtersAt(
  fields: Fields,
  root: Pointer,
  ...further: Constraint[]
): { constraints: Constraint[]; notApplied: UnappliedFilter[] } {
  const at = (name: string): Pointer => childPointer(root, name);
  const constraints = [
    families(fields, at('includeFamilies'), false),
    families(fields, at('excludeFamilies'), true),
    fields.list(at('categories'), {
      facet: 'other',
      title: 'category',
      read: ({ category }) => [CATEGORIES[category]],
    }),
    ...further,
    ...fields.bounds(VCPUS, at('minVcpu'), at('maxVcpu')),
    ...fields.bounds(MEMORY_GIB, at('minMemoryGiB'), at('maxMemoryGiB')),
    ...fields.bounds(GPUS, at('minGpu'), at('maxGpu')),
    ...fields.trait(
      at('excludeMetal'),
      'bare-metal',
      ({ metal }) => metal,
      fields.value(at('excludeMetal')) === true ? false : null,
    ),
  ];
  const applied = new Set([at('excludeMetal'), ...constraints.map(({ path }) => path)]);
  const filters = fields.value(root);
  const others = Object.keys(isObject(filters) ? filters : {}).filter((name) => !applied.has(at(name)));
  return {
    constraints,
    notApplied: fields.unapplied(
      Object.fromEntries(others.map((name) => [at(name), own(FILTER_TITLES, name) ?? humanise(name)])),
    ),
  };
}

interface Dialect {
  cloud: 'aws' | 'gcp';
  filters?: Pointer;
  share: Pointer;
  region(cluster: JsonObject): ReturnType<typeof getAt>;
}

function launchSpecMachines(dialect: Dialect, group: JsonObject, cluster: JsonObject): MachineQuery {
  const fields = new Fields(group, {
    origin: FROM_CLUSTER,
    valueAt: (path) => (path.startsWith('/strategy/') ? getAt(cluster, path) : undefined),
  });
  const filters = dialect.filters === undefined ? undefined : filtersAt(fields, dialect.filters);
  const share = spotShare(fields, dialect.share);
  // A group chooses among what its cluster allows.
  const clusterFields = new Fields(cluster);
  // Spot gives a group no such filter.
  const architectures = clusterFields.list(`${CLUSTER_FILTERS}/architectures`, {
    facet: 'architecture',
    title: 'architecture',
    read: ({ architecture }) => [architecture === 'arm64' ? 'arm64' : 'x86_64'],
  });
  const inherited = filtersAt(clusterFields, CLUSTER_FILTERS, architectures);
  const ceiling = [
    clusterFields.list('/compute/instanceTypes/whitelist', TYPES),
    clusterFields.list('/compute/instanceTypes/blacklist', { ...TYPES, excludes: true }),
    ...inherited.constraints,
  ];
  return {
    clouds: [dialect.cloud],
    location: inRegion(dialect.region(cluster)),
    constraints: [
      fields.list('/instanceTypes', TYPES),
      ...(filters?.constraints ?? []),
      // Spot takes a group's share only while its cluster sets none.
      share.origin === undefined ? share : { ...share, write: undefined },
      ...ceiling.map((constraint) => imposed(constraint, FROM_CLUSTER)),
    ],
    notApplied: [
      ...(filters?.notApplied ?? []),
      ...inherited.notApplied.map(({ title }) => ({ path: '', title: `${title} (${FROM_CLUSTER})` })),
    ],
    limit: fields.limit('/resourceLimits/maxInstanceCount', 'nodes'),
  };
}

const ECS: Dialect = { cloud: 'aws', share: '/strategy/spotPercentage', region: ({ region }) => region };
const AWS: Dialect = { ...ECS, filters: '/instanceTypesFilters' };
const GKE: Dialect = {
  cloud: 'gcp',
  filters: '/filters',
  share: '/strategy/preemptiblePercentage',
  region(cluster) {
    const zone = getAt(cluster, '/compute/availabilityZones/0') ?? getAt(cluster, '/gke/masterLocation');
    return typeof zone === 'string' ? regionOfZone(zone) : undefined;
  },
};

export const awsMachines = (group: JsonObject, cluster: JsonObject): MachineQuery =>
  launchSpecMachines(AWS, group, cluster);
export const gkeMachines = (group: JsonObject, cluster: JsonObject): MachineQuery =>
  launchSpecMachines(GKE, group, cluster);
export const ecsMachines = (group: JsonObject, cluster: JsonObject): MachineQuery =>
  launchSpecMachines(ECS, group, cluster);
