import { NO_PARENT } from '#core/address.ts';
import { covers, type Scope } from '#server/base/access/scopes.ts';
import type { ClusterConfig } from '#server/base/config/clusters.ts';

/** A cluster as one connection knows it. */
export interface Part {
  connection: string;
  provider: string;
  sandbox: boolean;
  /** Absent when the whole connection is the cluster. `NO_PARENT` gathers what a provider puts in no cluster. */
  parent?: string;
  /** The kinds that it has. */
  kinds: string[];
  name: string;
  detail?: string;
  identifiers: string[];
  /** Where the parent is a resource too: that resource. */
  definitions?: Scope[];
}

/** The parts that are one cluster. */
export interface Group {
  configured?: ClusterConfig;
  parts: Part[];
}

export const scopeOf = ({ connection, parent }: Part): Scope =>
  parent === undefined ? [connection] : [connection, null, parent];

export const isClusterless = ({ parent }: Part): boolean => parent === NO_PARENT;

/** Every resource of the part is a member, so what the part proves holds for the cluster. */
export function holdsWhole(
  { members }: Pick<ClusterConfig, 'members'>,
  { connection, parent, kinds }: Part,
): boolean {
  const places =
    parent === undefined ? [{ connection }] : kinds.map((kind) => ({ connection, kind, parent }));
  return places.every((place) => members.some((member) => covers(member, place)));
}

/** Whatever identifiers they share. */
function areDistinct(a: Part, b: Part): boolean {
  // Whoever configures two connections to one API server, perhaps for different namespaces, gets two clusters.
  if (a.parent === undefined && b.parent === undefined) return true;
  // An imitation is never a real cluster, and each imitation of one provider is a world of its own.
  if (a.sandbox !== b.sandbox || (a.sandbox && a.provider === b.provider)) return true;
  return a.connection === b.connection;
}

const mayJoin = (a: Group, b: Group): boolean =>
  !(a.configured && b.configured) &&
  !a.parts.some((ours) => b.parts.some((theirs) => areDistinct(ours, theirs)));

/** Joins parts by configuration, and then where they share an identifier. The order of `parts` does not matter. */
export function joinParts(parts: Part[], clusters: ClusterConfig[]): Group[] {
  const groups = new Set<Group>(clusters.map((configured) => ({ configured, parts: [] })));
  const listed = [...groups];
  const groupOf = new Map<Part, Group>();
  const ordered = parts
    .map((part) => ({ part, key: JSON.stringify(scopeOf(part)) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ part }) => part);
  for (const part of ordered) {
    const group = listed.find(({ configured }) => configured && holdsWhole(configured, part)) ?? {
      parts: [],
    };
    group.parts.push(part);
    groups.add(group);
    groupOf.set(part, group);
  }

  const holders = new Map<string, Part[]>();
  for (const part of ordered) {
    for (const identifier of part.identifiers) {
      const others = holders.get(identifier) ?? [];
      holders.set(identifier, [...others, part]);
      for (const other of others) {
        const [kept, joining] = [groupOf.get(other), groupOf.get(part)];
        if (!kept || !joining || kept === joining || !mayJoin(kept, joining)) continue;
        kept.configured ??= joining.configured;
        kept.parts.push(...joining.parts);
        for (const moved of joining.parts) groupOf.set(moved, kept);
        groups.delete(joining);
      }
    }
  }
  return [...groups];
}
