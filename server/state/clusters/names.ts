import { isClusterless, type Group, type Part } from './join.ts';

/** What a part may be called, shortest first. Each is made of the part alone, so no count or order gets into a name. */
export function namesOf(part: Part): string[] {
  const { name, connection, provider, parent } = part;
  if (parent === undefined) return [name, `${name} (${provider})`];
  if (isClusterless(part)) return [name, `${name} (no cluster)`];
  return [name, `${name} (${connection})`, `${name} (${connection}, ${parent})`];
}

/** Names from the configuration come before a provider's, which anyone with its console can change. */
const rankOf = (part: Part): number => (part.parent === undefined ? 1 : isClusterless(part) ? 3 : 2);

function claimOf({ configured, parts }: Group): { rank: number; names: string[] } {
  const [lead] = parts.toSorted((a, b) => rankOf(a) - rankOf(b));
  if (configured || !lead) return { rank: 0, names: [configured?.name ?? ''] };
  return { rank: rankOf(lead), names: namesOf(lead) };
}

/** Gives each group the shortest name that is its alone. Of two equals that want one name, neither gets it. */
export function nameGroups(groups: Group[]): Map<string, Group> {
  const claims = groups.map((group) => ({ group, ...claimOf(group) })).toSorted((a, b) => a.rank - b.rank);
  const wanted = new Map<string, typeof claims>();
  for (const claim of claims)
    for (const name of claim.names) wanted.set(name, [...(wanted.get(name) ?? []), claim]);

  const named = new Map<string, Group>();
  for (const claim of claims) {
    const isFree = (name: string): boolean =>
      !/^\.{0,2}$/.test(name) &&
      !named.has(name) &&
      !wanted.get(name)?.some((other) => other !== claim && other.rank <= claim.rank);
    let name = claim.names.find(isFree) ?? claim.names.at(-1) ?? '';
    // Needed only if a cluster is literally named like another's longest name, such as "shop (prod)".
    while (named.has(name)) name += '+';
    named.set(name, claim.group);
  }
  return named;
}
