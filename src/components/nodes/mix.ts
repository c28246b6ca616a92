import type { Node } from '#core/api/resources.ts';
import type { Share } from '#src/components/ui/MixBar.tsx';

const MOST_SHARES = 5;

/** The nodes counted by one fact, commonest first, with a long tail gathered. Empty when no node reports it. */
export function mixOf(nodes: Node[], factOf: (node: Node) => string | undefined): Share[] {
  const facts = nodes.map(factOf);
  if (facts.every((fact) => fact === undefined)) return [];
  const counts = new Map<string, number>();
  for (const fact of facts) counts.set(fact ?? 'Not reported', (counts.get(fact ?? 'Not reported') ?? 0) + 1);
  const shares = [...counts]
    .map(([label, count]) => ({ label, count }))
    .toSorted((a, b) => b.count - a.count);
  if (shares.length <= MOST_SHARES) return shares;
  const tail = shares.slice(MOST_SHARES - 1);
  const count = tail.reduce((sum, share) => sum + share.count, 0);
  return [...shares.slice(0, MOST_SHARES - 1), { label: `${tail.length} others`, count }];
}

/** The vCPUs of all nodes. A node of unknown size makes the sum a lower bound; with no size known there is none. */
export function vcpusOf(nodes: Node[]): { sum: number; exact: boolean } | undefined {
  const sizes = nodes.flatMap(({ vcpus }) => vcpus ?? []);
  if (sizes.length === 0 && nodes.length > 0) return undefined;
  return { sum: sizes.reduce((a, b) => a + b, 0), exact: sizes.length === nodes.length };
}
