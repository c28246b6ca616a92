import pLimit from 'p-limit';
import type { Address } from '#core/address.ts';
import type { Operation } from '#core/api/kinds.ts';
import { hiddenTexts } from '#core/redaction/documents.ts';
import type { Kind } from '#providers/provider.ts';
import type { OpenConnection } from '../connections/connections.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { secretsIn } from '#server/base/redaction/resource.ts';
import { redactStrings } from '#server/base/redaction/values.ts';
import type { IndexedResource } from './indexed-resource.ts';
import type { KindIndex } from './kind-index.ts';
import type { AddressFilter } from './listing.ts';
import { bisect } from './order.ts';
import { LONG_AGO, pollOnDemand } from './pace.ts';
import type { ParentIndex } from './parent-index.ts';

/** Providers report operations one resource at a time, so a large estate is covered in polls of this many. */
const RESOURCES_PER_POLL = 25;
const CALLS_IN_FLIGHT = 4;
/** A resource with nothing under way is left alone for this long, unless it changes or something is saved. */
const QUIET_MS = 60_000;

/** Finds the operations under way on one connection. It asks the provider only while someone is asking it. */
export class OperationTracker {
  readonly #connection: OpenConnection;
  readonly #kinds: ReadonlyMap<string, KindIndex>;
  readonly #running = new Map<string, { indexed: IndexedResource; operations: Redacted<Operation[]> }>();
  /** Keyed by an object that each change replaces, so a changed resource counts as never asked about. */
  readonly #askedAt = new WeakMap<IndexedResource, number>();
  /** The resources that have answered at least once, by key. */
  readonly #asked = new Map<string, Address>();
  /** The kinds that have operations, as of the last poll. */
  #askable = new Map<string, Kind>();
  #savedAt = LONG_AGO;
  /** Keeps the polling going, and resolves when no poll is under way. Never rejects. */
  readonly refresh: () => Promise<void>;

  constructor(connection: OpenConnection, kinds: ReadonlyMap<string, KindIndex>, signal: AbortSignal) {
    this.#connection = connection;
    this.#kinds = kinds;
    this.refresh = pollOnDemand(() => this.#poll(), signal);
  }

  underWay(): { indexed: IndexedResource; operations: Redacted<Operation[]> }[] {
    return [...this.#running.values()];
  }

  /** Some resource that may have an operation has not yet answered. */
  hasUnasked(visible?: AddressFilter): boolean {
    for (const { shared, resources } of this.#parentIndexes()) {
      if (visible?.place?.(shared.place) === false) continue;
      for (const { key, address } of resources.values())
        if (!this.#asked.has(key) && (visible?.(address) ?? true)) return true;
    }
    return false;
  }

  /** A rollout begins some seconds after a save, and perhaps on the pools that use what was saved. */
  noteSave(): void {
    this.#savedAt = performance.now();
  }

  /** Takes note of what a resource's activity was just seen to be. */
  note(indexed: IndexedResource, all: Operation[]): void {
    this.#askedAt.set(indexed, performance.now());
    this.#asked.set(indexed.key, indexed.address);
    const secrets = hiddenTexts(indexed.shared.schema, indexed.stored.document, 'sensitive');
    const running = all.filter(({ state }) => state === 'running');
    const operations = redactStrings(running, [...secrets, ...secretsIn(this.#connection)]);
    if (operations.length > 0) this.#running.set(indexed.key, { indexed, operations });
    else this.#running.delete(indexed.key);
  }

  async #poll(): Promise<void> {
    const kinds = (await this.#connection.adapter.kinds()).filter((kind) => kind.activity !== undefined);
    this.#askable = new Map(kinds.map((kind) => [kind.summary.id, kind]));
    for (const [key, address] of this.#asked) {
      if (this.#indexed(address)) continue;
      this.#asked.delete(key);
      this.#running.delete(key);
    }
    const followed = this.underWay().flatMap(({ indexed }) => this.#indexed(indexed.address) ?? []);
    await pLimit(CALLS_IN_FLIGHT).map([...followed, ...this.#longestUnasked()], async (indexed) => {
      this.#askedAt.set(indexed, performance.now());
      const kind = this.#askable.get(indexed.address.kind);
      const activity = await kind?.activity?.(indexed.stored).catch(() => undefined);
      if (activity && activity.unavailable === undefined) this.note(indexed, activity.operations);
    });
  }

  /** Those whose turn it is. Of the ones never asked about, what is not ready comes first. */
  #longestUnasked(): IndexedResource[] {
    const next: { indexed: IndexedResource; askedAt: number }[] = [];
    const now = performance.now();
    let before = now - this.#savedAt < QUIET_MS ? now : now - QUIET_MS;
    for (const { resources, counts } of this.#parentIndexes()) {
      // The batch is full of resources never asked about, so no ready one can get into it.
      if (before <= LONG_AGO + 1 && counts.get('ready') === resources.size) continue;
      for (const indexed of resources.values()) {
        const askedAt =
          this.#askedAt.get(indexed) ?? LONG_AGO + Number(indexed.stored.status.state === 'ready');
        if (askedAt >= before || this.#running.has(indexed.key)) continue;
        next.splice(
          bisect(next, (other) => other.askedAt <= askedAt),
          0,
          { indexed, askedAt },
        );
        next.splice(RESOURCES_PER_POLL);
        before = next[RESOURCES_PER_POLL - 1]?.askedAt ?? before;
      }
    }
    return next.map(({ indexed }) => indexed);
  }

  *#parentIndexes(): Iterable<ParentIndex> {
    for (const kind of this.#askable.keys()) yield* this.#kinds.get(kind)?.byParent.values() ?? [];
  }

  #indexed({ kind, parent, id }: Address): IndexedResource | undefined {
    return this.#askable.has(kind)
      ? this.#kinds.get(kind)?.byParent.get(parent)?.resources.get(id)
      : undefined;
  }
}
