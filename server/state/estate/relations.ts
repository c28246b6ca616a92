import type { Reference } from '#providers/provider.ts';
import type { Estate } from './estate.ts';
import type { IndexedResource } from './indexed-resource.ts';

const answersTo = ({ address, stored }: IndexedResource, { kind, id }: Reference): boolean =>
  address.kind === kind && (address.id === id || (stored.aliases?.includes(id) ?? false));

/** The resources that a reference of `from` names. Several can share an alias. */
export function resolve(estate: Estate, from: IndexedResource, reference: Reference): IndexedResource[] {
  const place = { ...from.address, kind: reference.kind };
  const named = estate.indexed({ ...place, id: reference.id });
  return named ? [named] : estate.resourcesAt(place).filter((other) => answersTo(other, reference));
}

/** What a resource depends on. */
export function usedIn(estate: Estate, indexed: IndexedResource): IndexedResource[] {
  return (indexed.stored.uses ?? []).flatMap((reference) => resolve(estate, indexed, reference));
}

/** What depends on a resource, among these kinds. */
export function usersOf(estate: Estate, indexed: IndexedResource, kinds: string[]): IndexedResource[] {
  return kinds
    .flatMap((kind) => estate.resourcesAt({ ...indexed.address, kind }))
    .filter(({ stored }) => stored.uses?.some((reference) => answersTo(indexed, reference)));
}
