import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { NodeList } from '#core/api/resources.ts';
import { regionOfNode } from '#core/machines/cost.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { Entry } from '../estate/entry.ts';

/** A resource's nodes, and the region of those that do not name their own. */
export interface Count extends NodeList {
  region?: string;
}

export async function countNodes(kind: Kind, stored: Stored): Promise<Count> {
  if (!kind.nodes) return { items: [], unavailable: 'The provider does not report nodes for this kind.' };
  try {
    const nodes = await kind.nodes(stored);
    if (nodes.items.every(regionOfNode)) return nodes;
    const query = await kind.machines?.(stored.parent, stored.document);
    return { ...nodes, region: query?.location?.region };
  } catch (error) {
    if (error instanceof ProviderError) return { items: [], unavailable: error.message };
    throw error;
  }
}

const FRESH_MS = 10 * 60_000;
const RETRY_MS = 60_000;
const PATIENCE_MS = 2000;
const CALLS_AT_ONCE = 2;
/** One request starts no more reads than this for a connection, so the work stops when nobody is looking. */
const MOST_WAITING = 40;

interface Reading {
  /** Absent until the first read ends. A later read leaves the last count in place meanwhile. */
  count?: Count;
  staleAt: number;
  done?: Promise<void>;
}

/** The nodes of many resources at once. Each costs a call to its provider, so they are read slowly and kept. */
export class Census {
  readonly #readings = new Map<string, Reading>();
  readonly #queues = new Map<string, LimitFunction>();

  /** Each resource's count, or undefined where it is still being read. */
  async of(resources: { entry: Entry; kind: Kind }[]): Promise<(Count | undefined)[]> {
    for (const [key, { staleAt }] of this.#readings) {
      if (staleAt + FRESH_MS < Date.now()) this.#readings.delete(key);
    }
    const readings = resources.map(({ entry, kind }) => this.#refresh(entry, kind));
    const firstReads = readings.flatMap(({ count, done }) => (count ? [] : (done ?? [])));
    if (firstReads.length > 0) {
      await Promise.race([Promise.all(firstReads), sleep(PATIENCE_MS, undefined, { ref: false })]);
    }
    return readings.map(({ count }) => count);
  }

  close(): void {
    for (const queue of this.#queues.values()) queue.clearQueue();
  }

  #refresh({ key, address, stored }: Entry, kind: Kind): Reading {
    const reading = this.#readings.get(key) ?? { staleAt: 0 };
    const queue = this.#queues.get(address.connection) ?? pLimit(CALLS_AT_ONCE);
    this.#queues.set(address.connection, queue);
    if (reading.staleAt > Date.now() || queue.pendingCount >= MOST_WAITING) return reading;
    this.#readings.set(key, reading);
    reading.staleAt = Infinity;
    reading.done = queue(async () => {
      reading.count = await countNodes(kind, stored).catch(() => ({
        items: [],
        unavailable: 'The read failed.',
      }));
      reading.staleAt = Date.now() + (reading.count.unavailable === undefined ? FRESH_MS : RETRY_MS);
    });
    return reading;
  }
}
