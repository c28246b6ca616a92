import type { Address } from '#core/address.ts';
import type { Workloads } from '#core/api/workloads.ts';
import type { JsonObject } from '#core/json.ts';
import { counted } from '#core/form/words.ts';
import { exceededLimit } from '#core/scheduling/holds.ts';
import { isBoundToNode } from '#core/scheduling/pods.ts';
import { droppedDaemonSets, fatesOf, type PoolChange } from '#core/scheduling/stranding.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import { holdsAfter, holdsUnder } from './holds.ts';
import { poolsIn, UNREAD_POOLS, type OtherWrite, type PoolSources } from './other-pools.ts';
import type { PodCluster } from './pools.ts';
import { presentFates } from './present.ts';
import { answerOrReason, readRunning, STILL_READING, type Running } from './running.ts';

/** An edit or a delete of one resource. */
export interface CheckedWrite {
  kind: Kind;
  address: Address;
  current: Stored;
  /** Absent for a delete. */
  intended?: JsonObject;
  /** The nodes that it replaces or removes. */
  leaving: string[];
  /** It has some effect on nodes, running or new. */
  touchesNodes: boolean;
  /** The other writes of its change, among the resources that `isWanted` picks. */
  alongside?: (isWanted: (target: OtherWrite['target']) => boolean) => Promise<OtherWrite[]>;
}

const UNTOUCHED: Workloads = {
  checked: true,
  stranded: [],
  moved: [],
  alreadyUnfit: [],
  droppedDaemonSets: [],
  blocked: [],
  notChecked: [],
};

const unchecked = (reason: string): Workloads => ({ ...UNTOUCHED, checked: false, notChecked: [reason] });

const blockedAmong = (holds: Map<string, string>, leaving: string[]): Workloads['blocked'] =>
  leaving.flatMap((node) => {
    const reason = holds.get(node);
    return reason === undefined ? [] : { node, reason };
  });

async function ofPool(sources: PoolSources, running: Running, write: CheckedWrite): Promise<Workloads> {
  const { kind, address, current, intended, leaving } = write;
  const open = await sources.pools.open(kind, address, current, running);
  const [before, after] = await Promise.all([open.fitOf(current.document), intended && open.fitOf(intended)]);
  const gaps: string[] = [];
  const change: PoolChange<Address> = {
    nodes: running.on(open.nodes),
    before,
    after,
    leaving: new Set(intended ? leaving : open.nodes.map(({ name }) => name)),
    async others() {
      const alongside = await write.alongside?.((target) => sources.pools.serves(running.cluster, target));
      const others = await poolsIn(sources, running.cluster, running, {
        except: { address, fit: before },
        alongside,
      });
      if (!others.isComplete) gaps.push(UNREAD_POOLS);
      return others.items;
    },
  };
  const fates = await fatesOf(change);
  const { notChecked, ...displaced } = presentFates(fates);
  if (after?.pool.offer.karpenter && !after.pool.offer.karpenter.budgets && leaving.length > 0)
    gaps.push('The disruption budgets, which the provider sets itself.');
  const workloads = change.nodes.flatMap(({ pods }) => pods.map(({ workload }) => workload));
  return {
    checked: true,
    total: new Set(workloads.filter((workload) => !isBoundToNode(workload))).size,
    ...displaced,
    overLimit: after && !after.pool.offer.hasFixedSize ? exceededLimit(after.pool) : undefined,
    droppedDaemonSets: droppedDaemonSets(change),
    blocked: blockedAmong(holdsAfter(change, fates), leaving),
    notChecked: [...notChecked, ...gaps],
  };
}

/** Of a class, only its controller can say which zones and images it comes to. */
async function ofClass(
  sources: PoolSources,
  running: Running,
  { leaving }: CheckedWrite,
): Promise<Workloads> {
  return {
    ...UNTOUCHED,
    blocked: blockedAmong(await holdsUnder(sources, running, new Set(leaving)), leaving),
    notChecked: ['Whether the pods fit the new nodes, whose zones or image may differ.'],
  };
}

/** A plan assumes that the nodes match the current definition. This says so where some have drifted already. */
async function earlierDrift({ kind, current, intended, leaving }: CheckedWrite): Promise<string[]> {
  const nodes = intended && leaving.length > 0 ? await kind.rollout?.(current).catch(() => []) : [];
  const drifted = nodes?.filter(({ state }) => state === 'drifted').length ?? 0;
  const have = drifted === 1 ? 'has' : 'have';
  return drifted > 0
    ? [
        `Whether this restores the ${counted(drifted, 'node')} that ${have} drifted already, which would then stay.`,
      ]
    : [];
}

async function check(sources: PoolSources, clusters: PodCluster[], write: CheckedWrite): Promise<Workloads> {
  const { kind, address, current } = write;
  const nodes = await kind.nodes?.(current);
  if (nodes?.unavailable !== undefined) return unchecked(`Its nodes cannot be read. ${nodes.unavailable}`);
  const running = await readRunning(clusters, address.connection, nodes?.items ?? []);
  const found = await (kind.offer ? ofPool : ofClass)(sources, running, write);
  return {
    ...found,
    notChecked: [...found.notChecked, ...(await earlierDrift(write)), ...running.gaps],
    readAt: new Date(running.readAt).toISOString(),
  };
}

/** What a write does to the pods on a resource's nodes. Undefined where no pod's place depends on the resource. */
export async function checkWorkloads(
  sources: PoolSources,
  write: CheckedWrite,
): Promise<Workloads | undefined> {
  const { kind, address, leaving, touchesNodes } = write;
  const clusters = sources.pools.clustersOf(address);
  if (!kind.offer && !(kind.rollout && leaving.length > 0)) {
    const mayReachPods = kind.nodes !== undefined && touchesNodes && clusters.length > 0;
    return mayReachPods ? unchecked('Their fit is judged only for the definition of a pool.') : undefined;
  }
  if (clusters.length === 0)
    return unchecked('Its cluster has no Kubernetes connection to read pods through.');
  const found = await answerOrReason(check(sources, clusters, write));
  if (typeof found !== 'string') return found;
  return { ...unchecked(found), ...(found === STILL_READING && { isBeingRead: true }) };
}
