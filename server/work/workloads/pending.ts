import { addressPath, NO_PARENT, type Address } from '#core/address.ts';
import type { PendingPod, PendingPods, PodAdmission, PoolVerdict } from '#core/api/workloads.ts';
import { capitalise } from '#core/form/words.ts';
import type { JsonObject } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { distanceOf, verdictOf } from '#core/scheduling/misfit.ts';
import type { Demands, WaitingPod } from '#core/scheduling/pods.ts';
import { admit } from '#core/scheduling/remedy.ts';
import { proposeDenial } from '#server/base/access/access.ts';
import { canBrowse, canRead, type Caller } from '#server/base/access/caller.ts';
import { inSlices } from '#server/base/in-slices.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactStrings } from '#server/base/redaction/values.ts';
import type { ReadSources } from '../read-sources.ts';
import { poolsIn, UNREAD_POOLS, type JudgedPool, type PoolSources } from './other-pools.ts';
import { closedReason, type PodCluster } from './pools.ts';
import { answerOrReason } from './running.ts';

/** Each step of an edit is matched against the catalogue, so edits are sought only for the first few of each. */
const EDITED = { shapes: 20, pools: 3 };

export interface PendingQuery {
  connection?: string;
  cluster?: string;
  group?: 'workload';
  limit: number;
}

type Sources = ReadSources & PoolSources;
type Found = Omit<PendingPods, 'checked'>;

const longestFirst = (a: { since?: string }, b: { since?: string }): number =>
  (a.since ?? '').localeCompare(b.since ?? '');

const countAsking = (pods: WaitingPod[], demands: Demands): number =>
  pods.filter((pod) => pod.demands === demands).length;

function verdictsOn(demands: Demands, pools: JudgedPool[]): [JudgedPool, PoolVerdict][] {
  return pools
    .map((pool) => ({ pool, fit: pool.fit.of(demands) }))
    .toSorted((a, b) => distanceOf(a.fit) - distanceOf(b.fit) || a.pool.name.localeCompare(b.pool.name))
    .map(({ pool, fit }) => {
      const fits = verdictOf(fit);
      const messages =
        fits === false
          ? fit.misfits.map(({ message }) => message)
          : fit.doubts.map((doubt) => `not checked: ${doubt}`);
      const reasons = messages.map((message) => ({ message: `${capitalise(message)}.` }));
      return [pool, { resource: addressPath(pool.id), name: pool.name, fits, reasons }];
    });
}

async function pendingIn(
  sources: Sources,
  caller: Caller,
  cluster: PodCluster,
  { group, limit }: PendingQuery,
): Promise<Found> {
  const { pods, daemonSets, gaps } = await cluster.pods.waiting();
  if (pods.length === 0) return { items: [], total: 0, notChecked: gaps };
  const nodes = await cluster.pods.nodes();
  const all = await poolsIn(sources, cluster, { daemonSets, factsOf: nodes.factsOf });
  const pools = all.items.filter(({ id }) => canRead(caller, id));

  const sorted = pods.toSorted(longestFirst);
  const alike = (): WaitingPod[][] =>
    [...groupBy(sorted, ({ workload }) => workload).values()].flatMap((same) => [
      ...groupBy(same, ({ demands }) => demands).values(),
    ]);
  const shown = (group ? alike() : sorted.map((pod) => [pod])).slice(0, limit);
  const verdicts = new Map<Demands, [JudgedPool, PoolVerdict][]>();
  const shapes = new Set(shown.flat().map(({ demands }) => demands));
  await inSlices(shapes, (demands) => void verdicts.set(demands, verdictsOn(demands, pools)));

  for (const [demands, ofPools] of [...verdicts].slice(0, EDITED.shapes)) {
    for (const [{ id, open }, verdict] of ofPools
      .slice(0, EDITED.pools)
      .filter(([, { fits }]) => fits === false)) {
      const document = sources.estate.indexed(id)?.stored.document;
      verdict.edit =
        document &&
        (await admit(document, demands, (draft) => open.fitOf(draft), countAsking(pods, demands)))?.steps;
      verdict.denied = verdict.edit && proposeDenial(sources.connections, caller, id);
    }
  }
  const items = shown.flatMap(([pod, ...others]): PendingPod[] => {
    if (!pod) return [];
    const { name, since, message, demands } = pod;
    const { namespace, ...workload } = pod.workload;
    const ofPools = verdicts.get(demands)?.map(([, verdict]) => verdict) ?? [];
    return [
      {
        connection: cluster.connection,
        namespace,
        name,
        workload,
        pods: others.length + 1,
        since,
        message,
        pools: ofPools,
      },
    ];
  });
  const unseen = pools.length < all.items.length ? ['Pools outside your access.'] : [];
  return {
    items,
    total: pods.length,
    notChecked: [...gaps, ...(all.isComplete ? [] : [UNREAD_POOLS]), ...unseen],
  };
}

/** Why nothing was read, in place of the pods. */
async function pendingOrReason(
  sources: Sources,
  caller: Caller,
  cluster: PodCluster,
  query: PendingQuery,
): Promise<Found | string> {
  if (!canRead(caller, { connection: cluster.connection }))
    return 'A pod that waits is on no pool, so it is shown only to those who may read the whole connection.';
  return answerOrReason(pendingIn(sources, caller, cluster, query));
}

/** The pods that wait for a node, and why each pool starts none for them. */
export async function listPending(
  sources: Sources,
  caller: Caller,
  query: PendingQuery,
): Promise<Redacted<PendingPods>> {
  const { connections, estate, pools } = sources;
  const wanted =
    query.cluster === undefined ? undefined : (estate.clusters.find(query.cluster)?.name ?? query.cluster);
  const clusters = connections.all
    .filter(
      ({ id, adapter }) =>
        adapter.pods && id === (query.connection ?? id) && canBrowse(caller, { connection: id }),
    )
    .flatMap(({ id }) => pools.clustersOf({ connection: id, kind: '', parent: NO_PARENT }))
    .filter(({ name }) => name === (wanted ?? name));
  const answers = await Promise.all(
    clusters.map((cluster) => pendingOrReason(sources, caller, cluster, query)),
  );
  const found = answers.filter((answer) => typeof answer !== 'string');
  const notChecked = answers.flatMap((answer, index) => {
    const lead = clusters.length > 1 ? `${clusters[index]?.connection}: ` : '';
    return (typeof answer === 'string' ? [answer] : answer.notChecked).map((gap) => lead + gap);
  });
  const pending: PendingPods = {
    items: found
      .flatMap(({ items }) => items)
      .toSorted(longestFirst)
      .slice(0, query.limit),
    total: found.reduce((sum, { total }) => sum + total, 0),
    checked: found.length > 0,
    notChecked:
      clusters.length > 0 ? notChecked : ['There is no Kubernetes connection to read pods through.'],
  };
  return redactStrings(pending, connections.credentials());
}

/** The smallest edit of `draft` after which a pool would start a node for a pod that waits. */
export async function admissionOf(
  sources: Sources,
  caller: Caller,
  address: Address,
  { pod: wanted, draft }: { pod: string; draft: JsonObject },
): Promise<PodAdmission> {
  const { connections, estate, pools } = sources;
  const kind = await connections.kind(address);
  for (const cluster of kind.offer ? pools.clustersOf(address) : []) {
    if (!canRead(caller, { connection: cluster.connection })) continue;
    const { pods, daemonSets } = await cluster.pods.waiting();
    const pod = pods.find(({ workload, name }) => `${workload.namespace}/${name}` === wanted);
    if (!pod) continue;
    const [stored, { factsOf }] = await Promise.all([estate.read(address), cluster.pods.nodes()]);
    const open = await pools.open(kind, address, stored, { daemonSets, factsOf }, closedReason(stored));
    return {
      edit: await admit(
        draft,
        pod.demands,
        (document) => open.fitOf(document),
        countAsking(pods, pod.demands),
      ),
    };
  }
  return {};
}
