import type { Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { HOSTNAME, type Demands, type PodRule } from '#core/scheduling/pods.ts';
import { strings } from '../../kit/facts.ts';
import { listAt, textAt } from '../../kit/read.ts';
import { labelKeyOf, termsOf } from './demands.ts';
import type { Lists } from './lists.ts';

/** Terms multiply with each volume. */
const MOST_TERMS = 64;
const UNCHECKED = 'the zones of its volumes';

const nameOf = (object: Json): string => textAt(object, '/metadata/name') ?? '';

/** The claims that a pod names. One that it makes for itself is made afresh for its next node. */
export const claimsOf = (pod: Json): string[] =>
  listAt(pod, '/spec/volumes').flatMap((volume) => textAt(volume, '/persistentVolumeClaim/claimName') ?? []);

/** A disk on the node itself does not outlive it, so Karpenter leaves the host name out. */
function volumeTerms(volume: Json): PodRule[][] {
  const isLocal = getAt(volume, '/spec/local') ?? getAt(volume, '/spec/hostPath');
  return termsOf(getAt(volume, '/spec/nodeAffinity/required')).map((term) =>
    term.filter(({ key }) => !isLocal || key !== HOSTNAME),
  );
}

const classTerms = (storageClass: Json): PodRule[][] =>
  listAt(storageClass, '/allowedTopologies').map((term) =>
    listAt(term, '/matchLabelExpressions').map((rule) => ({
      key: labelKeyOf(textAt(rule, '/key') ?? ''),
      operator: 'In',
      values: strings(getAt(rule, '/values')),
    })),
  );

export type WithVolumes = (demands: Demands, namespace: string, claims: string[]) => Demands;

/** Gives what adds the places of a pod's volumes to its demands. */
export async function readVolumes(lists: Lists): Promise<WithVolumes> {
  const read = Promise.all([
    lists.all({ group: '', plural: 'persistentvolumeclaims', namespaced: true }, (claim) => {
      const state = {
        volume: textAt(claim, '/spec/volumeName'),
        storageClass: textAt(claim, '/spec/storageClassName'),
      };
      return [`${textAt(claim, '/metadata/namespace')}/${nameOf(claim)}`, state] as const;
    }),
    lists.all(
      { group: '', plural: 'persistentvolumes' },
      (volume) => [nameOf(volume), volumeTerms(volume)] as const,
    ),
  ]);
  const [claimList, volumeList] = (await lists.optional('The zones of volumes', read)) ?? [];
  if (!claimList) return (demands) => ({ ...demands, unmodelled: [...demands.unmodelled, UNCHECKED] });
  const [claims, volumes] = [new Map(claimList), new Map(volumeList)];

  const readClasses = (): Promise<[string, PodRule[][] | 'immediate'][]> =>
    lists.all({ group: 'storage.k8s.io', plural: 'storageclasses' }, (each) => [
      nameOf(each),
      textAt(each, '/volumeBindingMode') === 'WaitForFirstConsumer' ? classTerms(each) : 'immediate',
    ]);
  const isAnyUnbound = claimList.some(([, { volume }]) => volume === undefined);
  const classes = new Map(
    isAnyUnbound ? await lists.optional('The zones of unbound claims', readClasses()) : [],
  );

  return (start, namespace, names) =>
    names.reduce((demands, name): Demands => {
      const claim = claims.get(`${namespace}/${name}`);
      if (!claim) return { ...demands, obstacle: `names the claim ${name}, which does not exist` };
      const { volume, storageClass } = claim;
      const places = volume ? volumes.get(volume) : storageClass ? classes.get(storageClass) : 'immediate';
      if (places === 'immediate') return { ...demands, obstacle: `waits for the claim ${name} to be bound` };
      if (!places || places.length * demands.terms.length > MOST_TERMS)
        return { ...demands, unmodelled: [...demands.unmodelled, UNCHECKED] };
      if (places.length === 0) return demands;
      const marked = places.map((place) => place.map((rule) => ({ ...rule, isVolume: true })));
      return {
        ...demands,
        terms: demands.terms.flatMap((term) => marked.map((place) => [...term, ...place])),
      };
    }, start);
}
