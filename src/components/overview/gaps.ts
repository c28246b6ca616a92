import type { Overview } from '#core/api/overview.ts';
import { counted } from '#core/form/words.ts';

const MOST_NAMED = 3;

export function someNames(names: string[], most = MOST_NAMED): string {
  const rest = names.length - most;
  return names.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

const sentences = (...parts: (string | false | undefined)[]): string | undefined =>
  parts.filter(Boolean).join(' ') || undefined;

function connectionGaps(unhealthy: Overview['unhealthy']): string | undefined {
  const absent = unhealthy.filter(({ resources }) => resources === 0).map(({ id }) => id);
  const partial = unhealthy.filter(({ resources }) => resources > 0).map(({ id }) => id);
  return sentences(
    absent.length > 0 && `Leaves out ${someNames(absent)}.`,
    partial.length > 0 && `Old or partial for ${someNames(partial)}.`,
  );
}

export type Question = 'failing' | 'nearLimit' | 'changing' | 'costs';

/** What each answer of the overview misses. Undefined where it misses nothing. */
export function gapsOf({ unhealthy, usage, changing }: Overview): Record<Question, string | undefined> {
  const connections = connectionGaps(unhealthy);
  const nodes = sentences(
    connections,
    usage.pending > 0 && `Still reading the nodes of ${counted(usage.pending, 'resource')}.`,
    usage.unread > 0 && `Cannot read the nodes of ${counted(usage.unread, 'resource')}.`,
  );
  return {
    failing: connections,
    nearLimit: nodes,
    changing: sentences(connections, changing.searching && 'Some rolls and rollouts have not been read.'),
    costs: sentences(
      nodes,
      usage.unpricedNodes > 0 && `No price for ${counted(usage.unpricedNodes, 'node')}.`,
    ),
  };
}
