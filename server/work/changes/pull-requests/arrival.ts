import { addressPath } from '#core/address.ts';
import { diff } from '#core/diff.ts';
import { overlaps } from '#core/pointer.ts';
import { keepHidden } from '#core/redaction/keep-hidden.ts';
import { unapplied } from '#core/unapplied.ts';
import { joinPaths } from '#core/validation/wording.ts';
import { firstIdAt } from '#server/state/history/entry.ts';
import { recordOutsideChange } from '#server/state/history/outside-changes.ts';
import { readIfThere } from '#server/state/history/settle.ts';
import type { HistorySources } from '#server/state/history/sources.ts';
import { unpack } from '../encryption.ts';
import type { ItemOutcome } from '../outcomes.ts';
import type { ChangeHead, Item } from '../record.ts';
import type { ChangeSources } from '../sources.ts';

export type ArrivalSources = HistorySources & Pick<ChangeSources, 'config' | 'store'>;

/**
 * Looks whether a merged item is live. If so, history's entry for that becomes the author's and the change's, where
 * it would otherwise say that somebody changed the resource elsewhere. Undefined while it is still on its way.
 */
export async function arrivalOf(
  sources: ArrivalSources,
  head: ChangeHead,
  item: Item,
): Promise<(ItemOutcome & { entry?: string }) | undefined> {
  const { config, connections, estate, history, locks, store } = sources;
  const { address, pullRequest, openedAt = head.createdAt } = item;
  const request = await unpack(config.auth.secret, await store.request(head, item));
  if (request.type !== 'update') return undefined;
  const [kind, schema] = await Promise.all([connections.kind(address), connections.schema(address)]);

  return locks.hold(addressPath(address), async () => {
    const current = await readIfThere(kind, address);
    if (!current)
      return { status: 'failed', reason: 'The resource was deleted before the merged change reached it.' };
    const { base: before, draft: expected } = request;
    if (unapplied(schema, { before, expected, actual: current.document }).length > 0) return undefined;

    // The index may not have noticed yet, or no gateway was running when it happened.
    const indexed = { ...current, document: keepHidden(schema, current.document, before, 'sensitive') };
    await recordOutsideChange(sources, { address, schema, indexed, current });
    await estate.put(address, current);
    const paths = diff(schema, before, expected).map(({ path }) => path);
    const isOurs = ({ path }: { path: string }): boolean => paths.some((ours) => overlaps(path, ours));
    const entry = (await history.after(address, firstIdAt(Date.parse(openedAt)))).find(
      ({ action, outcome, changes }) =>
        action === 'update' && outcome === 'succeeded' && changes.some(isOurs),
    );
    if (!entry || entry.change === head.id) return { status: 'applied', entry: entry?.id };
    if (entry.actor !== null) return { status: 'applied' };

    const others = entry.changes.filter((change) => !isOurs(change));
    const detail = [
      `It arrived through pull request #${pullRequest?.number} in ${pullRequest?.repository}.`,
      others.length > 0 &&
        `That request did not change ${joinPaths(others)}, which changed at the same time.`,
    ];
    await history.save({
      ...entry,
      actor: head.author.subject,
      change: head.id,
      note: head.note,
      detail: detail.filter(Boolean).join(' '),
    });
    return { status: 'applied', entry: entry.id };
  });
}
