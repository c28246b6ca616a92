import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { NodeList } from '#core/api/resources.ts';
import { groupBy } from '#core/machines/collections.ts';
import { regionOfNode } from '#core/machines/cost.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { Entry } from '../estate/entry.ts';
import { INTEREST_MS, Turns } from '../estate/turns.ts';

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
const READS_PER_TURN = 40;

interface Subject {
  entry: Entry;
  kind: Kind;
}

interface Reading extends Subject {
  /** Absent until the first read ends. A later read leaves the last count in place meanwhile. */
  count?: Count;
  staleAt: number;
  askedAt: number;
}

/** The nodes of many resources at once. Each costs a call to its provider, so they are read slowly and kept. */
export class Census {
  readonly #readings = new Map<string, Reading>();
  readonly #turns = new Map<string, Turns>();
  readonly #stop = new AbortController();

  /** Each resource's count, or undefined where it is still being read. */
  async of(subjects: Subject[]): Promise<(Count | undefined)[]> {
    const askedAt = Date.now();
    for (const [key, reading] of this.#readings) {
      if (reading.askedAt + FRESH_MS < askedAt) this.#readings.delete(key);
    }
    const readings = subjects.map(({ entry, kind }) => {
      const reading: Reading = this.#readings.get(entry.key) ?? { entry, kind, askedAt, staleAt: 0 };
      this.#readings.set(entry.key, reading);
      // In place, since a read may be under way.
      return Object.assign(reading, { entry, kind, askedAt });
    });
    const firstReads = [...groupBy(readings, connectionOf)].flatMap(([connection, own]) => {
      const turn = this.#turnsOf(connection).ask();
      return own.every(({ count }) => count) ? [] : [turn];
    });
    await Promise.race([Promise.all(firstReads), sleep(PATIENCE_MS, undefined, { ref: false })]);
    return readings.map(({ count }) => count);
  }

  close(): void {
    this.#stop.abort();
  }

  #turnsOf(connection: string): Turns {
    const turns =
      this.#turns.get(connection) ?? new Turns(() => this.#readStalest(connection), this.#stop.signal);
    this.#turns.set(connection, turns);
    return turns;
  }

  async #readStalest(connection: string): Promise<void> {
    const now = Date.now();
    const due = [...this.#readings.values()]
      .filter((reading) => connectionOf(reading) === connection)
      .filter(({ staleAt, askedAt }) => staleAt <= now && now - askedAt < INTEREST_MS)
      .toSorted((a, b) => a.staleAt - b.staleAt);
    await pLimit(CALLS_AT_ONCE).map(due.slice(0, READS_PER_TURN), async (reading) => {
      if (this.#stop.signal.aborted) return;
      reading.count = await countNodes(reading.kind, reading.entry.stored).catch(() => ({
        items: [],
        unavailable: 'The read failed.',
      }));
      reading.staleAt = Date.now() + (reading.count.unavailable === undefined ? FRESH_MS : RETRY_MS);
    });
  }
}

const connectionOf = ({ entry }: Subject): string => entry.address.connection;
