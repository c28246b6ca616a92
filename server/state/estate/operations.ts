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
import { pollOnDemand } from './pace.ts';

/** Providers report operations one resource at a time, so a large estate is covered in polls of this many. */
const RESOURCES_PER_POLL = 25;
const CALLS_IN_FLIGHT = 4;
/** A resource with nothing under way is left alone for this long, unless it changes. */
const QUIET_MS = 60_000;

/** Finds the operations under way on one connection. It asks the provider only while someone is asking it. */
export class OperationTracker {
  readonly #connection: OpenConnection;
  readonly #kinds: ReadonlyMap<string, KindIndex>;
  readonly #running = new Map<string, { indexed: IndexedResource; operations: Redacted<Operation[]> }>();
  /** Keyed by an object that each change replaces, so a changed resource counts as never asked about. */
  readonly #askedAt = new WeakMap<IndexedResource, number>();
  /** The resources that have answered at least once, by key. */
  #asked = new Set<string>();
  #candidates: IndexedResource[] = [];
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

  /** The resources that may have an operation, and that have not yet answered. */
  unasked(): Address[] {
    return this.#candidates.filter(({ key }) => !this.#asked.has(key)).map(({ address }) => address);
  }

  /** Takes note of what a resource's activity was just seen to be. */
  note(indexed: IndexedResource, all: Operation[]): void {
    this.#askedAt.set(indexed, Date.now());
    this.#asked.add(indexed.key);
    const secrets = hiddenTexts(indexed.shared.schema, indexed.stored.document, 'sensitive');
    const running = all.filter(({ state }) => state === 'running');
    const operations = redactStrings(running, [...secrets, ...secretsIn(this.#connection)]);
    if (operations.length > 0) this.#running.set(indexed.key, { indexed, operations });
    else this.#running.delete(indexed.key);
  }

  async #poll(): Promise<void> {
    const kinds = await this.#connection.adapter.kinds();
    const candidates = kinds
      .filter((kind) => kind.activity !== undefined)
      .flatMap((kind) => this.#resourcesOf(kind));
    const present = new Set(candidates.map(({ indexed }) => indexed.key));
    for (const key of this.#running.keys()) if (!present.has(key)) this.#running.delete(key);
    this.#candidates = candidates.map(({ indexed }) => indexed);
    this.#asked = new Set([...this.#asked].filter((key) => present.has(key)));

    const askedAt = (indexed: IndexedResource): number =>
      this.#askedAt.get(indexed) ?? (indexed.stored.status.state === 'ready' ? 1 : 0);
    const followed = candidates.filter(({ indexed }) => this.#running.has(indexed.key));
    const others = candidates
      .filter(({ indexed }) => !this.#running.has(indexed.key) && Date.now() - askedAt(indexed) > QUIET_MS)
      .toSorted((a, b) => askedAt(a.indexed) - askedAt(b.indexed));
    await pLimit(CALLS_IN_FLIGHT).map(
      [...followed, ...others.slice(0, RESOURCES_PER_POLL)],
      async ({ kind, indexed }) => {
        this.#askedAt.set(indexed, Date.now());
        const activity = await kind.activity?.(indexed.stored).catch(() => undefined);
        if (activity && activity.unavailable === undefined) this.note(indexed, activity.operations);
      },
    );
  }

  #resourcesOf(kind: Kind): { kind: Kind; indexed: IndexedResource }[] {
    const byParent = [...(this.#kinds.get(kind.summary.id)?.byParent.values() ?? [])];
    return byParent.flatMap(({ resources }) => [...resources.values()].map((indexed) => ({ kind, indexed })));
  }
}
