import type { Node } from '#core/api/resources.ts';
import type { Json, JsonObject } from '#core/json.ts';
import type { Cloud } from '#core/machines/catalog.ts';
import { isList } from '#core/machines/constraints.ts';
import { regionOfNode } from '#core/machines/cost.ts';
import type { Constraint, ListConstraint, MachineQuery, Variety } from '#core/machines/query.ts';
import { getAt } from '#core/pointer.ts';
import { quantityAmount } from '#core/quantity.ts';
import { ZONE } from '#core/scheduling/pods.ts';
import { boundTitle } from '../catalog/fields.ts';
import { OS } from '../kit/offer.ts';
import type { Kind } from '../provider.ts';
import { cached } from '../kit/cached.ts';
import { absentRequirements, CAPACITY_TYPE } from './absent-requirements.ts';
import type { Cluster } from './cluster.ts';
import { describesMachines, machineLabel, type MachineLabel } from './machine-labels.ts';
import { labelRequirements, REQUIREMENTS, requirementsOf, type Requirement } from './machine-requirements.ts';
import { zoneConstraint } from './machine-zones.ts';
import { nameOf, NODE_POOLS, nodesOfPools } from './overlays/karpenter/nodes.ts';

const SYSTEMS = ['linux', 'windows'];
const REGION = 'topology.kubernetes.io/region';

/** Explaining a clash takes time by the square of their number. Real pools have fewer than ten. */
const MOST_REQUIREMENTS = 30;

/** The share of a machine's memory that Karpenter by default takes to be lost, and does not count against a limit. */
export const VM_OVERHEAD = 0.075;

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

function membership(requirement: Requirement, label: MachineLabel): ListConstraint {
  const { path, key, operator, values, minValues } = requirement;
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
      if (value.length > 0) return [{ path: `${path}/values`, value }];
      return [minValues === undefined ? { path } : { path, value: { key, operator: 'Exists', minValues } }];
    },
  };
}

function systemsOf({ operator, values }: Requirement): string[] {
  if (operator === 'In' && values.length > 0) return SYSTEMS.filter((system) => values.includes(system));
  if (operator === 'NotIn') return SYSTEMS.filter((system) => !values.includes(system));
  return operator === 'DoesNotExist' ? [] : SYSTEMS;
}

/** The node class's image decides the system. All that a type adds is that Windows needs amd64. */
function systemConstraint(requirement: Requirement): ListConstraint {
  const values = systemsOf(requirement);
  return {
    facet: 'other',
    title: 'operating system',
    path: requirement.path,
    values,
    ...(values.length === 0 && { phrase: 'an operating system other than linux and windows' }),
    read: ({ architecture }) => (architecture === 'amd64' ? SYSTEMS : ['linux']),
  };
}

/** A label holds one value, so no fix can add another. */
const withoutEdits = (constraint: Constraint): Constraint =>
  isList(constraint) ? { ...constraint, write: undefined, lift: undefined, countAs: undefined } : constraint;

/** Undefined for a requirement that the catalogue cannot evaluate. */
function constraintsOf(requirement: Requirement): Constraint[] | undefined {
  const { path, key, operator, values } = requirement;
  const label = machineLabel(key);
  if (key === OS) return [systemConstraint(requirement)];
  if (!label) return describesMachines(key) ? undefined : [];
  if (operator === 'In' || operator === 'NotIn')
    return values.length > 0 ? [membership(requirement, label)] : [];
  if (operator === 'Exists' || operator === 'DoesNotExist') {
    const { title, read, unknownFor } = label;
    const phrase = `${operator === 'Exists' ? 'any' : 'no'} ${title}`;
    const presence: ListConstraint['read'] = (machine) => [
      read?.(machine).length === 0 ? 'DoesNotExist' : 'Exists',
    ];
    return [{ facet: 'other', title, phrase, path, values: [operator], read: presence, unknownFor }];
  }
  const comparison = COMPARISONS.get(operator);
  const [stated = ''] = values;
  if (!comparison || !label.quantity || !/^\d+$/.test(stated)) return undefined;
  const { side, offset } = comparison;
  const write = (bound: number) => [{ path: `${path}/values`, value: [String(bound - offset)] }];
  const title = boundTitle(label.quantity, side);
  const bound = Number(stated) + offset;
  return [
    { ...label.quantity, facet: 'number', title, path, side, bound, write, unknownFor: label.unknownFor },
  ];
}

function limitsOf(pool: JsonObject): Pick<MachineQuery, 'limit' | 'memoryLimit'> {
  const [cpu, memory] = ['/spec/limits/cpu', '/spec/limits/memory'];
  const [amount, bytes] = [quantityAmount(getAt(pool, cpu)), quantityAmount(getAt(pool, memory))];
  return {
    limit: amount === undefined ? undefined : { path: cpu, unit: 'vCPU', amount },
    memoryLimit: bytes === undefined ? undefined : { path: memory, bytes, countedShare: 1 - VM_OVERHEAD },
  };
}

/** Running nodes show where the cluster is, so zones elsewhere match nothing. */
async function locate(
  requirements: Requirement[],
  zones: ListConstraint | undefined,
  nodes: () => Promise<Node[]>,
): Promise<MachineQuery['location']> {
  if (
    requirements.some(({ key, operator, values }) => key === REGION && operator === 'In' && values.length > 0)
  )
    return undefined;
  const ofNodes = (await nodes()).map(regionOfNode).find((region) => region !== undefined);
  const ofZones = zones?.values?.find((region) => ofNodes === undefined || region === ofNodes);
  if (ofZones !== undefined) return { region: ofZones, source: 'its zones' };
  return ofNodes === undefined ? {} : { region: ofNodes, source: 'its nodes' };
}

/** Undefined without `minValues`, and for a key whose values are not a type's own. */
function varietyOf({ path, key, minValues }: Requirement): Variety | undefined {
  const label = machineLabel(key);
  if (typeof minValues !== 'number' || !label || key === REGION) return undefined;
  return {
    path: `${path}/minValues`,
    of: { ...label, values: undefined },
    least: minValues,
    consequence: 'Karpenter then starts no node, unless its MIN_VALUES_POLICY is BestEffort.',
  };
}

/** What the catalogue cannot tell of a requirement. */
function unknownsOf(requirement: Requirement): string[] {
  const { key, minValues } = requirement;
  const variety = minValues === undefined || varietyOf(requirement) ? [] : [`minValues of ${key}`];
  if (key === ZONE) return ['which types each zone sells', ...variety];
  if (key === OS && systemsOf(requirement).join() === 'windows')
    return ['whether the node class has a Windows image', ...variety];
  return constraintsOf(requirement) ? variety : [key];
}

export async function nodePoolMachines(
  pool: JsonObject,
  nodes: () => Promise<Node[]>,
): Promise<MachineQuery | undefined> {
  // A pool that names no node class yet is taken to be on AWS, like the form's own suggestions.
  const classGroup = getAt(pool, '/spec/template/spec/nodeClassRef/group') || 'karpenter.k8s.aws';
  const cloud = CLOUD_OF_NODE_CLASS.get(classGroup);
  if (cloud === undefined || typeof classGroup !== 'string') return undefined;
  const all = requirementsOf(pool);
  const requirements = all.slice(0, MOST_REQUIREMENTS);
  const labels = labelRequirements(pool).filter(({ key }) => machineLabel(key) ?? [OS, ZONE].includes(key));
  const applied = [...requirements, ...labels];
  const zones = zoneConstraint(applied, cloud);
  return {
    clouds: [cloud],
    location: await locate(applied, zones, nodes),
    constraints: [
      ...requirements.flatMap((each) => constraintsOf(each) ?? []),
      ...labels.flatMap((each) => constraintsOf(each) ?? []).map(withoutEdits),
      ...(zones ? [zones] : []),
      ...absentRequirements(pool, requirements, classGroup),
    ],
    varieties: requirements.flatMap((each) => varietyOf(each) ?? []),
    notApplied: [
      ...applied.flatMap((each) => unknownsOf(each).map((title) => ({ path: each.path, title }))),
      ...all.slice(MOST_REQUIREMENTS).map(({ path, key }) => ({ path, title: key })),
    ],
    ...limitsOf(pool),
  };
}

/** Only the region is wanted of the nodes, and this is asked at every pause in typing. */
const NODES_FRESH_MS = 60_000;

export function machinesOf(cluster: Cluster, kind: string): Kind['machines'] {
  if (kind !== NODE_POOLS) return undefined;
  const nodesOf = cached(NODES_FRESH_MS, async (name) => (await nodesOfPools(cluster, [name])).items);
  return (_parent, pool) => nodePoolMachines(pool, () => nodesOf(nameOf(pool)));
}
