import { addressPath, type Address } from '#core/address.ts';
import { diff } from '#core/diff.ts';
import type { Logger } from '#server/base/log.ts';
import { queuesOf } from '#server/base/queues.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { daysAgo, PRUNE_EVERY_MS } from '#server/base/store/retention.ts';
import type { Refreshed } from '../estate/parent-index.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import type { HistorySources } from './sources.ts';
import { versionOf } from '#server/base/redaction/resource.ts';
import { unlessDeleting } from './outside-changes.ts';
import { markAbandoned, readIfThere, reconcile, settle } from './settle.ts';

const SETTLE_EVERY_MS = 5000;
const READS_AT_ONCE = 4;

/** Keeps history true between writes: it settles unknown outcomes, records changes made elsewhere and prunes. */
export async function startUpkeep(
  sources: HistorySources,
  retentionDays: number,
  log: Logger,
): Promise<{ stop(): void }> {
  const { connections, estate, history, locks } = sources;
  const stop = new AbortController();
  const reporting = (work: Promise<unknown>, what: string, about?: Address): Promise<void> =>
    work.then(
      () => {},
      (error: unknown) => {
        if (!stop.signal.aborted)
          log
            .withError(error, about && estate.redactorAt(about))
            .warn(holdsNoSecret(`History could not ${what}`));
      },
    );

  const queueOf = queuesOf(READS_AT_ONCE);
  async function queued({ connection }: Address, read: () => Promise<void>): Promise<void> {
    if (connections.has(connection))
      await queueOf(connection)(() => (stop.signal.aborted ? undefined : read()));
  }

  const waiting = new Set<string>();
  async function settleAll(): Promise<void> {
    for (const { resource } of await history.unsettled()) {
      const key = addressPath(resource);
      if (waiting.has(key)) continue;
      waiting.add(key);
      const settled = queued(resource, () => locks.holdIfFree(key, () => settle(sources, resource)));
      void reporting(settled, 'settle a write yet', resource).then(() => waiting.delete(key));
    }
  }
  const prune = (): Promise<void> => history.forgetBefore(daysAgo(retentionDays));

  await prune();
  for (const { resource } of await history.unsettled())
    await locks.holdIfFree(addressPath(resource), () => markAbandoned(sources, resource));

  estate.onRefreshed((refreshed) => {
    if (!isChange(refreshed)) return;
    const recorded = queued(refreshed.address, () => recordRefreshed(sources, refreshed));
    void reporting(recorded, 'record a change made elsewhere', refreshed.address);
  });
  const repeat = (pauseMs: number, task: () => Promise<void>, what: string): void =>
    new Scheduler(
      () => reporting(task(), what),
      (endedAt) => endedAt + pauseMs,
      stop.signal,
    ).runLater();
  repeat(SETTLE_EVERY_MS, settleAll, 'look for unknown outcomes');
  repeat(PRUNE_EVERY_MS, prune, 'drop old entries');
  return { stop: () => stop.abort() };
}

function isChange({ schema, before, after }: Refreshed): boolean {
  const [was, is] = [unlessDeleting(before), unlessDeleting(after)];
  return was && is ? diff(schema, was.document, is.document).length > 0 : was !== is;
}

/** The index may have seen one of our own writes, or another replica's: only a read under the lock can tell. */
async function recordRefreshed(
  sources: HistorySources,
  { address, schema, before, after }: Refreshed,
): Promise<void> {
  const { locks } = sources;
  if (!before && after) {
    // Until the provider answers, a create is known only by its name.
    const named = { ...address, id: after.name };
    await locks.hold(addressPath(named), () => settle(sources, named));
  }
  await locks.hold(addressPath(address), async () => {
    const current = await readIfThere(await sources.connections.kind(address), address);
    await reconcile(sources, { address, schema, indexed: before ?? null, current });
  });
}

/** Records what happened to a resource while no gateway was running, of which the index announces nothing. */
export async function catchUp(sources: HistorySources, address: Address): Promise<void> {
  const { connections, estate, history, locks } = sources;
  const last = await history.lastKnown(address);
  if (!last?.after) return;
  const schema = await connections.schema(address);
  const indexed = estate.indexed(address)?.stored;
  const seen = indexed && versionOf(schema, indexed, connections.get(address.connection).typedSecrets);
  if (seen && diff(schema, last.after.document, seen.document).length === 0) return;
  await locks.holdIfFree(addressPath(address), async () => {
    const current = await readIfThere(await connections.kind(address), address);
    await reconcile(sources, { address, schema, indexed: undefined, current });
  });
}
