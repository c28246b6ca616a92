import { readBudgets } from '#core/impact/budgets.ts';
import type { Json, JsonObject } from '#core/json.ts';
import { unique } from '#core/machines/collections.ts';
import { childPointer, getAt } from '#core/pointer.ts';
import { quantityAmount } from '#core/quantity.ts';
import type { NodeOffer, OfferedLabel } from '#core/scheduling/offer.ts';
import { ZONE } from '#core/scheduling/pods.ts';
import { roughAllocatable } from '#core/scheduling/size.ts';
import { domainOf, isRestricted, karpenterLabels } from '../../../kit/karpenter-labels.ts';
import { fixedLabels, LINUX, OS, taintsAt } from '../../../kit/offer.ts';
import type { Cluster } from '../../cluster.ts';
import { machineLabel } from '../../machine-labels.ts';
import { labelRequirements, requirementsOf } from '../../machine-requirements.ts';
import { listAt, objectAt, textAt } from '../../../kit/read.ts';
import { awsAllocatable } from './allocatable.ts';
import { EC2_NODE_CLASSES, nameOf } from './nodes.ts';
import { DEFAULT_BUDGETS } from './pace.ts';

const NODE = '/spec/template/spec';
const AWS = 'karpenter.k8s.aws';
const SHARED_DOMAINS = ['kubernetes.io', 'node.kubernetes.io', 'topology.kubernetes.io', 'karpenter.sh'];

function ofNodeClass(nodeClass: Json | undefined): OfferedLabel[] {
  const zones = unique(
    listAt(nodeClass, '/status/subnets').flatMap((subnet) => textAt(subnet, '/zone') ?? []),
  );
  return zones.length > 0 ? [{ key: ZONE, operator: 'In', values: zones }] : [];
}

/** `nodeClass` is the pool's EC2NodeClass, where it could be read. */
export function nodePoolOffer(pool: JsonObject, nodeClass?: Json): NodeOffer {
  const [group = AWS, kind = 'EC2NodeClass', className = ''] = ['group', 'kind', 'name'].map((key) =>
    textAt(pool, `${NODE}/nodeClassRef/${key}`),
  );
  const requirements = requirementsOf(pool).map(({ path, ...rule }): OfferedLabel => ({
    ...rule,
    path,
    write: (values) => [values.length > 0 ? { path: `${path}/values`, value: values } : { path }],
  }));
  const stated = [...requirements, ...labelRequirements(pool)];
  const image = textAt(nodeClass, '/spec/amiFamily') ?? textAt(nodeClass, '/spec/amiSelectorTerms/0/alias');
  const isWindows = /^windows/i.test(image ?? '');
  const replicas = getAt(pool, '/spec/replicas');
  const weight = getAt(pool, '/spec/weight');
  const derived: NodeOffer['machineLabel'] = (key) =>
    [...SHARED_DOMAINS, group].includes(domainOf(key)) ? machineLabel(key) : undefined;

  return {
    identity: `karpenter/${nameOf(pool)}`,
    closed: replicas === 0 ? 'its fixed size is 0' : undefined,
    hasFixedSize: replicas !== undefined,
    weight: typeof weight === 'number' ? weight : undefined,
    taints: taintsAt(pool, `${NODE}/taints`),
    labels: [
      ...stated,
      ...karpenterLabels(nameOf(pool)),
      ...fixedLabels({ [`${group}/${kind.toLowerCase()}`]: className }),
      ...ofNodeClass(nodeClass),
      ...(stated.some(({ key }) => key === OS) ? [] : fixedLabels(isWindows ? { [OS]: 'windows' } : LINUX)),
    ],
    machineLabel: derived,
    mayCarry: (key) =>
      !derived(key) &&
      ([group, 'topology.k8s.aws'].includes(domainOf(key)) || key.endsWith('/windows-build')),
    refuses: isRestricted,
    isExact: true,
    addLabel: (key, value) => [{ path: childPointer('/spec/template/metadata/labels', key), value }],
    allocatable: group === AWS ? (machine) => awsAllocatable(machine, nodeClass) : roughAllocatable,
    limits: Object.entries(objectAt(pool, '/spec/limits')).map(([resource, quantity]) => ({
      resource,
      amount: quantityAmount(quantity) ?? Infinity,
      path: childPointer('/spec/limits', resource),
    })),
    karpenter: { budgets: readBudgets(getAt(pool, '/spec/disruption/budgets') ?? DEFAULT_BUDGETS) },
  };
}

export async function offerIn(cluster: Cluster, pool: JsonObject, stored?: JsonObject): Promise<NodeOffer> {
  const classOf = (document: Json | undefined): string | undefined =>
    textAt(document, `${NODE}/nodeClassRef/name`);
  const isEc2 = textAt(pool, `${NODE}/nodeClassRef/kind`) === 'EC2NodeClass';
  const rows = isEc2
    ? await cluster.inventories
        .get(EC2_NODE_CLASSES)
        ?.all()
        .catch(() => undefined)
    : undefined;
  const nodeClass = rows?.find(({ object }) => nameOf(object) === classOf(pool))?.object;
  const offer = nodePoolOffer(pool, nodeClass);
  const isClassFailing = listAt(nodeClass, '/status/conditions').some(
    (each) => textAt(each, '/type') === 'Ready' && textAt(each, '/status') === 'False',
  );
  if (isClassFailing) return { ...offer, closed: 'its node class is not ready' };
  // The pool's own status says so of the class that it has now.
  const losesClass = rows && !nodeClass && classOf(pool) !== classOf(stored);
  return losesClass ? { ...offer, closed: 'its node class does not exist' } : offer;
}
