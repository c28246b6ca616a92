import type { Node } from '#core/api/resources.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import type { Cloud } from '#core/machines/catalog.ts';
import { regionOfNode, regionOfZone } from '#core/machines/cost.ts';
import type { Constraint, Limit, ListConstraint, MachineQuery } from '#core/machines/query.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import { boundTitle } from '../catalog/fields.ts';
import { strings } from '../kit/facts.ts';
import type { Kind } from '../provider.ts';
import { cached } from '../kit/cached.ts';
import type { Cluster } from './cluster.ts';
import { describesMachines, machineLabel, type MachineLabel } from './machine-labels.ts';
import { nameOf, NODE_POOLS, nodesOfPools } from './overlays/karpenter/nodes.ts';

const REQUIREMENTS = '/spec/template/spec/requirements';
const CAPACITY_TYPE = 'karpenter.sh/capacity-type';
/** The form offers these whether or not the pool has a requirement for them. */
const ALWAYS_COUNTED = ['kubernetes.io/arch', CAPACITY_TYPE, 'karpenter.k8s.aws/instance-family'];

/** Explaining a clash takes time by the square of their number. Real pools have fewer than ten. */
const MOST_REQUIREMENTS = 30;

const CLOUD_OF_NODE_CLASS = new Map<Json, Cloud>([
  ['karpenter.k8s.aws', 'aws'],
  ['eks.amazonaws.com', 'aws'],
  ['karpenter.azure.com', 'azure'],
  ['karpenter.k8s.gcp', 'gcp'],
]);

/** Each comparison as an inclusive bound: which side, and how far from the stated number. */
const COMPARISONS = new Map<Json | undefined, { side: 'min' | 'max'; offset: number }>([
  ['Gt', { side: 'min', offset: 1 }],
  ['Gte', { side: 'min', offset: 0 }],
  ['Lt', { side: 'max', offset: -1 }],
  ['Lte', { side: 'max', offset: 0 }],
]);

interface Requirement {
  path: Pointer;
  key: string;
  operator: Json | undefined;
  values: string[];
  minValues: Json | undefined;
}

function requirementsOf(pool: JsonObject): Requirement[] {
  const list = getAt(pool, REQUIREMENTS);
  return (Array.isArray(list) ? list : []).flatMap((item, index) => {
    if (!isObject(item) || typeof item.key !== 'string') return [];
    const { key, operator, values, minValues } = item;
    return [{ path: childPointer(REQUIREMENTS, index), key, operator, values: strings(values), minValues }];
  });
}

function membership({ path, key, operator, values }: Requirement, label: MachineLabel): ListConstraint {
  const excludes = operator === 'NotIn';
  // A reservation holds on-demand machines.
  const isReserved = key === CAPACITY_TYPE && values.includes('reserved');
  const named = values.filter((value) => !isReserved || value !== 'reserved');
  const implied = isReserved && !excludes && !named.includes('on-demand') ? ['on-demand'] : [];
  return {
    ...label,
    path,
    excludes,
    values: [...named, ...implied],
    countAs: `${REQUIREMENTS}#${key}`,
    lift: [{ path }],
    write(next) {
      const kept = values.filter((value) => !named.includes(value));
      const value = [...next.filter((each) => !implied.includes(each)), ...kept];
      return [{ path: `${path}/values`, value }];
    },
  };
}

/** Undefined for a requirement that the catalogue cannot evaluate. */
function constraintsOf(requirement: Requirement): Constraint[] | undefined {
  const { path, key, operator, values } = requirement;
  const label = machineLabel(key);
  if (!label) {
    const isLinux = key === 'kubernetes.io/os' && operator === 'In' && values.includes('linux');
    return isLinux || !describesMachines(key) ? [] : undefined;
  }
  if (operator === 'In' || operator === 'NotIn')
    return values.length > 0 ? [membership(requirement, label)] : [];
  if (operator === 'Exists' || operator === 'DoesNotExist') {
    const { title, read } = label;
    const phrase = `${operator === 'Exists' ? 'any' : 'no'} ${title}`;
    const presence: ListConstraint['read'] = (machine) => [
      read?.(machine).length === 0 ? 'DoesNotExist' : 'Exists',
    ];
    return [{ facet: 'other', title, phrase, path, values: [operator], read: presence }];
  }
  const comparison = COMPARISONS.get(operator);
  const [stated = ''] = values;
  if (!comparison || !label.quantity || !/^\d+$/.test(stated)) return undefined;
  const { side, offset } = comparison;
  const write = (bound: number) => [{ path: `${path}/values`, value: [String(bound - offset)] }];
  const title = boundTitle(label.quantity, side);
  return [{ ...label.quantity, facet: 'number', title, path, side, bound: Number(stated) + offset, write }];
}

/** Karpenter treats each of the template's labels as a requirement too. */
function labelConstraints(pool: JsonObject): Constraint[] {
  const root = '/spec/template/metadata/labels';
  const labels = getAt(pool, root);
  return Object.entries(isObject(labels) ? labels : {}).flatMap(([key, value]) => {
    const label = machineLabel(key);
    return label && typeof value === 'string'
      ? [{ ...label, path: childPointer(root, key), values: [value] }]
      : [];
  });
}

/** A quantity of CPU: 64, "64", "1k" or "500m". */
function cpuLimit(pool: JsonObject): Limit | undefined {
  const path = '/spec/limits/cpu';
  const value = getAt(pool, path);
  const [, number, suffix] =
    /^(\d+(?:\.\d+)?)([km]?)$/.exec(typeof value === 'object' ? '' : String(value)) ?? [];
  if (number === undefined) return undefined;
  return {
    path,
    unit: 'vCPU',
    amount: Number(number) * (suffix === 'k' ? 1000 : suffix === 'm' ? 0.001 : 1),
  };
}

async function locate(
  requirements: Requirement[],
  nodes: () => Promise<Node[]>,
): Promise<MachineQuery['location']> {
  const allowed = (key: string): string[] =>
    requirements.find((each) => each.key === key && each.operator === 'In')?.values ?? [];
  if (allowed('topology.kubernetes.io/region').length > 0) return undefined;
  const [zone] = allowed('topology.kubernetes.io/zone');
  const ofZones = zone === undefined ? undefined : regionOfZone(zone);
  if (ofZones !== undefined) return { region: ofZones, source: 'its zones' };
  const ofNodes = (await nodes()).map(regionOfNode).find((region) => region !== undefined);
  return ofNodes === undefined ? {} : { region: ofNodes, source: 'its nodes' };
}

export async function nodePoolMachines(
  pool: JsonObject,
  nodes: () => Promise<Node[]>,
): Promise<MachineQuery | undefined> {
  // A pool that names no node class yet is taken to be on AWS, like the form's own suggestions.
  const cloud = CLOUD_OF_NODE_CLASS.get(
    getAt(pool, '/spec/template/spec/nodeClassRef/group') || 'karpenter.k8s.aws',
  );
  if (cloud === undefined) return undefined;
  const all = requirementsOf(pool);
  const requirements = all.slice(0, MOST_REQUIREMENTS);
  const open = ALWAYS_COUNTED.flatMap((key): Constraint[] => {
    const label = machineLabel(key);
    const isNamed = requirements.some(
      (each) => each.key === key && each.operator === 'In' && each.values.length > 0,
    );
    return label && !isNamed ? [{ ...label, values: undefined, countAs: `${REQUIREMENTS}#${key}` }] : [];
  });
  return {
    clouds: [cloud],
    location: await locate(requirements, nodes),
    constraints: [
      ...requirements.flatMap((each) => constraintsOf(each) ?? []),
      ...labelConstraints(pool),
      ...open,
    ],
    notApplied: all.flatMap((each, index) => {
      if (index >= MOST_REQUIREMENTS || constraintsOf(each) === undefined)
        return [{ path: each.path, title: each.key }];
      return each.minValues === undefined ? [] : [{ path: each.path, title: `minValues of ${each.key}` }];
    }),
    limit: cpuLimit(pool),
  };
}

const NODES_FRESH_MS = 60_000;

export function machinesOf(cluster: Cluster, kind: string): Kind['machines'] {
  if (kind !== NODE_POOLS) return undefined;
  const nodesOf = cached(NODES_FRESH_MS, async (name) => {
    // The name goes into a label selector, and a draft's may be anything.
    const pools = /^[a-z\d][a-z\d.-]*$/.test(name) ? [name] : [];
    return (await nodesOfPools(cluster, pools)).items;
  });
  return (_parent, pool) => nodePoolMachines(pool, () => nodesOf(nameOf(pool)));
}
