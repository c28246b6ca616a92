import pLimit from 'p-limit';
import { unique } from '#core/machines/collections.ts';
import { cached } from '../kit/cached.ts';
import type { Permission } from '../kit/diagnosis.ts';
import { reviewAccess } from './access.ts';
import { discover, idOf, type ResourceType } from './client/discovery.ts';
import type { Cluster } from './cluster.ts';
import { nameOf } from './diagnosis.ts';
import { textAt } from '../kit/read.ts';
import type { Settings } from './settings.ts';

interface Need extends Pick<Permission, 'verb' | 'without' | 'isEssential'> {
  /** `<plural>.<group>`, or the plural alone in the core group. */
  id: string;
  /** It is read in each of the connection's namespaces, where the configuration names them. */
  followsNamespaces?: boolean;
  /** The namespaces in which it is still of use, if it is not held across the cluster. */
  fallbacks?: () => Promise<string[]>;
  /** It is needed only where the cluster serves it. */
  isCustom?: boolean;
}

const ASKED_AT_ONCE = 6;
const NAMESPACED = { followsNamespaces: true };
const VOLUMES = 'The zones of volumes are not checked.';
const OWNERS = 'Pods may be named after a ReplicaSet or a Job, not their workload.';
const FLUX = {
  verb: 'get',
  isCustom: true,
  fallbacks: async () => ['flux-system'],
  without: "The files of Flux's resources are not found, so they get no pull requests.",
};

/** All that a connection reads besides its kinds. A test holds it to deploy/rbac.yaml. */
export const FURTHER_NEEDS: Need[] = [
  {
    verb: 'list',
    id: 'namespaces',
    without:
      'Forms offer only the namespaces in the settings, and the cluster may not be joined with its other connections.',
  },
  { verb: 'list', id: 'nodes', without: 'Pools show no nodes and no cost, and a review cannot count nodes.' },
  {
    verb: 'watch',
    id: 'nodes',
    without: 'Nodes are listed afresh each time, which is slow in a large cluster.',
  },
  {
    verb: 'list',
    id: 'pods',
    ...NAMESPACED,
    without: 'A review does not check workloads, and nothing says why a pod waits.',
  },
  {
    verb: 'list',
    id: 'poddisruptionbudgets.policy',
    ...NAMESPACED,
    without: 'A review does not say which budgets would hold a node.',
  },
  {
    verb: 'list',
    id: 'daemonsets.apps',
    ...NAMESPACED,
    without: 'What DaemonSets take of each node is not counted.',
  },
  { verb: 'list', id: 'persistentvolumeclaims', ...NAMESPACED, without: VOLUMES },
  { verb: 'list', id: 'persistentvolumes', without: VOLUMES },
  { verb: 'list', id: 'storageclasses.storage.k8s.io', without: VOLUMES },
  { verb: 'list', id: 'replicasets.apps', ...NAMESPACED, without: OWNERS },
  { verb: 'list', id: 'jobs.batch', ...NAMESPACED, without: OWNERS },
  {
    verb: 'list',
    id: 'nodeclaims.karpenter.sh',
    isCustom: true,
    without: 'No rollout is shown, and grace periods are not checked.',
  },
  {
    verb: 'list',
    id: 'machines.cluster.x-k8s.io',
    ...NAMESPACED,
    isCustom: true,
    without: 'A MachineDeployment shows no nodes.',
  },
  {
    verb: 'list',
    id: 'applications.argoproj.io',
    isCustom: true,
    without: "The files of Argo CD's resources are found only under a configured repository.",
  },
  { ...FLUX, id: 'kustomizations.kustomize.toolkit.fluxcd.io' },
  { ...FLUX, id: 'gitrepositories.source.toolkit.fluxcd.io' },
  { ...FLUX, id: 'helmreleases.helm.toolkit.fluxcd.io' },
];

const READS = [
  { verb: 'get', without: 'They cannot be opened.', isEssential: true },
  { verb: 'list', without: 'They are not shown.', isEssential: true },
  { verb: 'watch', without: "Others' changes show only at the next refresh." },
];
const WRITES = ['create', 'patch', 'delete'].map((verb) => ({
  verb,
  without: 'Those writes are not offered. To make none at all, set readOnly: true.',
}));
export const KIND_VERBS = [...READS, ...WRITES].map(({ verb }) => verb);

/** Asks the cluster about each verb and resource that the connection would use there. A review stores nothing. */
export async function permissionsOf(
  cluster: Cluster,
  settings: Settings,
  { writes }: { writes: boolean },
): Promise<Permission[]> {
  const { api, confinedTo } = cluster;
  const turn = pLimit(ASKED_AT_ONCE);

  /** Those that hold such a resource, and the context's own. */
  const namespacesInUse = cached(Infinity, async (id) => {
    const rows = await cluster.inventories
      .get(id)
      ?.all()
      .catch(() => []);
    const names = rows?.map(({ object }) => textAt(object, '/metadata/namespace')) ?? [];
    return unique([api.transport.namespace, ...names]).filter((name) => name !== undefined);
  });

  async function heldOf({ verb, id, followsNamespaces, fallbacks }: Need): Promise<Permission['held']> {
    const [resource = '', ...domain] = id.split('.');
    const ask = (namespace?: string): Promise<boolean | undefined> =>
      turn(reviewAccess, api, { verb, group: domain.join('.'), resource, namespace });
    const everywhere = await ask();
    if (everywhere !== false) return everywhere ? 'yes' : 'unknown';

    const needed = followsNamespaces ? confinedTo : undefined;
    const answers = await Promise.all((needed ?? (await fallbacks?.()) ?? []).map((each) => ask(each)));
    if (answers.includes(undefined)) return 'unknown';
    if (!answers.includes(true)) return 'no';
    return needed && !answers.includes(false) ? 'yes' : 'partly';
  }

  async function permissionOf(need: Need, resource = need.id): Promise<Permission> {
    const { verb, without, isEssential } = need;
    return { verb, resource, held: await heldOf(need), without, isEssential };
  }

  function ofKind(type: ResourceType): Promise<Permission>[] {
    const id = idOf(type);
    const { name, isPrivate } = nameOf(id, settings);
    const place = type.namespaced && { ...NAMESPACED, fallbacks: () => namespacesInUse(id) };
    return [...READS, ...(writes ? WRITES : [])].map((use) =>
      permissionOf({ ...use, ...place, id }, isPrivate ? name : id),
    );
  }

  const [kinds, installed] = await Promise.all([
    cluster.types(),
    discover(
      api,
      FURTHER_NEEDS.filter(({ isCustom }) => isCustom),
    ),
  ]);
  const further = FURTHER_NEEDS.filter(({ id, isCustom }) => !isCustom || installed.map(idOf).includes(id));
  return Promise.all([...kinds.flatMap(ofKind), ...further.map((need) => permissionOf(need))]);
}
