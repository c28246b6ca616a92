import type { StoredEntry } from '#server/state/history/entry.ts';
import { joinPaths } from '#core/validation/wording.ts';
import type { ChangeRecord, Item } from './record.ts';
import { entryOf } from './outcomes.ts';
import type { ChangeSources } from './sources.ts';
import type { Resolved, ProposedItem } from './proposed-items.ts';

const OPPOSITES = new Map([
  ['create', 'delete'],
  ['delete', 'create'],
]);

function lostValues(paths: string[]): string | undefined {
  if (paths.length === 0) return undefined;
  return `History keeps no hidden values, so these are not put back: ${joinPaths(paths.map((path) => ({ path })))}.`;
}

function undo({ address, action }: Item, entry: StoredEntry | undefined): Resolved {
  if (action === 'create') return { request: { type: 'delete', target: address } };
  if (action !== 'update' && action !== 'delete')
    return { skip: `An action such as "${action}" cannot be undone.` };
  if (!entry?.before) return { skip: 'History no longer says how it was before.' };

  const { before, after, changes } = entry;
  if (!after) {
    const { id: restores, ...target } = address;
    const caveat = [
      'It comes back as a new resource, without the nodes that it had.',
      lostValues(before.omitted),
    ];
    return {
      request: { type: 'create', target, draft: before.document, restores },
      caveat: caveat.join(' ').trim(),
    };
  }
  return {
    request: {
      type: 'update',
      target: address,
      base: after.document,
      draft: before.document,
      baseIsRedacted: true,
    },
    caveat: lostValues(changes.filter(({ hidden }) => hidden).map(({ path }) => path)),
  };
}

/** What undoes a change's applied items, last first. What others have changed since is left alone. */
export function undoing(sources: Pick<ChangeSources, 'history'>, { items }: ChangeRecord): ProposedItem[] {
  return items
    .filter(({ status }) => status === 'applied' || status === 'unknown')
    .toReversed()
    .map((item) => ({
      address: item.address,
      action: OPPOSITES.get(item.action) ?? item.action,
      isTyped: true,
      skipsOn: ['invalid', 'forbidden', 'conflict', 'not-found'],
      resolve: async () =>
        item.status === 'applied'
          ? undo(item, await entryOf(sources, item))
          : { skip: 'It is not known whether this was applied. Look at the resource.' },
    }));
}
