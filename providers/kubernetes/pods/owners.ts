import type { Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Workload } from '#core/scheduling/pods.ts';
import { ProviderError } from '../../kit/errors.ts';
import { listAt, textAt } from '../../kit/read.ts';
import { METADATA_ONLY, type Lists } from './lists.ts';

/** The owners that usually have an owner of their own. */
const BETWEEN = [
  { kind: 'ReplicaSet', group: 'apps', plural: 'replicasets', namespaced: true },
  { kind: 'Job', group: 'batch', plural: 'jobs', namespaced: true },
];

/** An object's controller, or else the object itself. */
export function ownerOf(object: Json, ownKind: string): Workload {
  const references = listAt(object, '/metadata/ownerReferences');
  const controller = references.find((each) => getAt(each, '/controller') === true) ?? references[0];
  return {
    namespace: textAt(object, '/metadata/namespace') ?? '',
    kind: textAt(controller, '/kind') ?? ownKind,
    name: textAt(controller, '/name') ?? textAt(object, '/metadata/name') ?? '',
  };
}

/** A Deployment names its ReplicaSets after itself and the hash that their pods carry. */
export function presumedDeployment(owner: Workload, pod: Json): Workload | undefined {
  const suffix = `-${textAt(pod, '/metadata/labels/pod-template-hash')}`;
  if (owner.kind !== 'ReplicaSet' || !owner.name.endsWith(suffix)) return undefined;
  return { ...owner, kind: 'Deployment', name: owner.name.slice(0, -suffix.length) };
}

export const keyOfWorkload = ({ namespace, kind, name }: Workload): string => `${namespace}/${kind}/${name}`;

/** The top owner of each owner of these kinds. A list that cannot be read only makes some names less telling. */
export async function readOwners(lists: Lists, kinds: Set<string>): Promise<Map<string, Workload>> {
  const reads = BETWEEN.filter(({ kind }) => kinds.has(kind)).map(({ kind, ...listable }) => {
    const entryOf = (object: Json): [string, Workload] => {
      const top = ownerOf(object, kind);
      return [keyOfWorkload({ ...top, kind, name: textAt(object, '/metadata/name') ?? '' }), top];
    };
    return lists.all(listable, entryOf, { accept: METADATA_ONLY }).catch((error: unknown) => {
      if (error instanceof ProviderError) return [];
      throw error;
    });
  });
  return new Map((await Promise.all(reads)).flat());
}
