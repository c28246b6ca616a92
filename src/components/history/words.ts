import type { HistoryEntry, Outcome } from '#core/api/history.ts';
import { describeValue, humanise } from '#core/form/words.ts';
import { own, type JsonObject } from '#core/json.ts';
import type { Tone } from '#src/components/ui/Badge.tsx';

export const OUTCOMES: Record<Outcome, { label: string; tone: Tone }> = {
  succeeded: { label: 'Succeeded', tone: 'success' },
  pending: { label: 'Pending', tone: 'info' },
  refused: { label: 'Refused', tone: 'warning' },
  failed: { label: 'Failed', tone: 'danger' },
  unknown: { label: 'Outcome unknown', tone: 'warning' },
};

/** An entry holds two versions of its resource. */
export const VERSIONS = { before: 'the version before', after: 'this version' };

const DONE = { create: 'Created', update: 'Changed', delete: 'Deleted' };

export const actionTitle = (action: string): string => humanise(action.replaceAll('-', '_'));

/** "Changed" for what happened; "Update" for what was only tried. */
export function headlineOf({ action, outcome, restored }: HistoryEntry): string {
  if (restored) return outcome === 'succeeded' ? 'Restored' : 'Restore';
  return (outcome === 'succeeded' ? own(DONE, action) : undefined) ?? actionTitle(action);
}

export function describeParameters(parameters: JsonObject): string {
  return Object.entries(parameters)
    .map(([key, value]) => `${humanise(key)}: ${describeValue(undefined, value)}`)
    .join(' · ');
}

/** The newest version that history holds of a resource, as `<entry id>/<before|after>`. */
export function lastVersionOf(newestFirst: HistoryEntry[]): string | undefined {
  const entry = newestFirst.find(({ outcome, versions }) => outcome === 'succeeded' && versions.length > 0);
  return entry && `${entry.id}/${entry.versions.includes('after') ? 'after' : 'before'}`;
}
