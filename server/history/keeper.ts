import pLimit from 'p-limit';
import { addressPath, type Address } from '#core/address.ts';
import { diff } from '#core/diff.ts';
import type { Refreshed } from '../estate/shelf.ts';
import type { Services } from '../services.ts';
import { versionOf } from './entry.ts';
import { living, noticeChange } from './notice.ts';
import { markAbandoned, readIfThere, settle } from './settle.ts';

const SETTLE_EVERY_MS = 5000;
const PRUNE_EVERY_MS = 60 * 60_000;
const DAY_MS = 24 * 60 * 60_000;
const READS_AT_ONCE = 4;

type Limit = ReturnType<typeof pLimit>;

/** Keeps history true between writes: it settles unknown outcomes, records changes made elsewhere and prunes. */
export async function startKeeper(services: Services): Promise<{ stop(): void }> {
  const { config, connections, estate, history, log, store } = services;
  // Each connection waits only for its own provider.
  const limits = new Map<string, Limit>(connections.all.map(({ id }) => [id, pLimit(READS_AT_ONCE)]));
  let stopped = false;
  const reporting = (work: Promise<unknown> | undefined, what: string): void =>
    void work?.catch((error: unknown) => stopped || log.warn({ err: error }, `History could not ${what}`));

  const waiting = new Set<string>();
  async function settleAll(): Promise<void> {
    for (const { resource } of await history.unsettled()) {
      const key = addressPath(resource);
      if (waiting.has(key)) continue;
      waiting.add(key);
      const settled = limits.get(resource.connection)?.(() =>
        store.locks.holdIfFree(key, () => settle(services, resource)),
      );
      reporting(
        settled?.finally(() => waiting.delete(key)),
        'settle a write yet',
      );
    }
  }
  const prune = (): Promise<void> =>
    history.forgetBefore(new Date(Math.max(0, Date.now() - config.history.retentionDays * DAY_MS)));

  await prune();
  for (const { resource } of await history.unsettled())
    await store.locks.holdIfFree(addressPath(resource), () => markAbandoned(services, resource));

  estate.onRefreshed((refreshed) => {
    if (!isChange(refreshed)) return;
    reporting(
      limits.get(refreshed.address.connection)?.(() => witness(services, refreshed)),
      'record a change made elsewhere',
    );
  });
  const timers = [
    setInterval(() => reporting(settleAll(), 'look for unknown outcomes'), SETTLE_EVERY_MS).unref(),
    setInterval(() => reporting(prune(), 'drop old entries'), PRUNE_EVERY_MS).unref(),
  ];
  return {
    stop() {
      stopped = true;
      timers.forEach(clearInterval);
      for (const limit of limits.values()) limit.clearQueue();
    },
  };
}

function isChange({ schema, before, after }: Refreshed): boolean {
  const [was, is] = [living(before), living(after)];
  return was && is ? diff(schema, was.document, is.document).length > 0 : was !== is;
}

/** The index may have seen one of our own writes, or another replica's: only a read under the lock can tell. */
async function witness(services: Services, { address, schema, before, after }: Refreshed): Promise<void> {
  const { locks } = services.store;
  if (!before && after) {
    // Until the provider answers, a create is known only by its name.
    const named = { ...address, id: after.name };
    await locks.hold(addressPath(named), () => settle(services, named));
  }
  await locks.hold(addressPath(address), async () => {
    await settle(services, address);
    const current = await readIfThere(await services.connections.kind(address), address);
    await noticeChange(services, { address, schema, indexed: before ?? null, current });
  });
}

/** Records what happened to a resource while no gateway was running, of which the index announces nothing. */
export async function catchUp(services: Services, address: Address): Promise<void> {
  const { connections, estate, history, store } = services;
  const last = await history.lastKnown(address);
  if (!last?.after) return;
  const schema = await connections.schema(address);
  const indexed = estate.entry(address)?.stored;
  const seen = indexed && versionOf(schema, indexed, connections.get(address.connection).typedSecrets);
  if (seen && diff(schema, last.after.document, seen.document).length === 0) return;
  await store.locks.holdIfFree(addressPath(address), async () => {
    await settle(services, address);
    const current = await readIfThere(await connections.kind(address), address);
    await noticeChange(services, { address, schema, indexed: undefined, current });
  });
}
