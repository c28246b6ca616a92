import pLimit from 'p-limit';
import type { Operation } from '#core/api/kinds.ts';
import { hiddenTexts } from '#core/secrets.ts';
import type { Kind } from '#providers/provider.ts';
import { secretsIn, type OpenConnection } from '../connections/connections.ts';
import { strikeAll } from '../strike-all.ts';
import type { Entry } from './entry.ts';
import type { KindIndex } from './kind-index.ts';
import { Turns } from './turns.ts';

/** Providers report operations one resource at a time, so a large estate is covered in turns of this many. */
const RESOURCES_PER_TURN = 25;
const CALLS_IN_FLIGHT = 4;
/** A resource with nothing under way is left alone for this long, unless it changes. */
const QUIET_MS = 60_000;

/** Finds the operations under way on one connection. It asks the provider only while someone is asking it. */
export class OperationTracker {
  readonly #connection: OpenConnection;
  readonly #kinds: ReadonlyMap<string, KindIndex>;
  readonly #running = new Map<string, { entry: Entry; operations: Operation[] }>();
  /** An entry is replaced when its resource changes, so a changed resource counts as never asked about. */
  readonly #askedAt = new WeakMap<Entry, number>();
  readonly #turns: Turns;

  constructor(connection: OpenConnection, kinds: ReadonlyMap<string, KindIndex>, signal: AbortSignal) {
    this.#connection = connection;
    this.#kinds = kinds;
    this.#turns = new Turns(() => this.#takeTurn(), signal);
  }

  underWay(): { entry: Entry; operations: Operation[] }[] {
    return [...this.#running.values()];
  }

  /** Takes note of what a resource's activity was just seen to be. */
  note(entry: Entry, all: Operation[]): void {
    this.#askedAt.set(entry, Date.now());
    const secrets = hiddenTexts(entry.setting.schema, entry.stored.document, 'sensitive');
    const running = all.filter(({ state }) => state === 'running');
    const operations = strikeAll(running, [...secrets, ...secretsIn(this.#connection)]);
    if (operations.length > 0) this.#running.set(entry.key, { entry, operations });
    else this.#running.delete(entry.key);
  }

  /** Resolves when the current turn has ended. Never rejects. */
  refresh(): Promise<void> {
    return this.#turns.ask();
  }

  async #takeTurn(): Promise<void> {
    const kinds = await this.#connection.adapter.kinds();
    const candidates = kinds
      .filter((kind) => kind.activity !== undefined)
      .flatMap((kind) => this.#entriesOf(kind));
    const present = new Set(candidates.map(({ entry }) => entry.key));
    for (const key of this.#running.keys()) if (!present.has(key)) this.#running.delete(key);

    const askedAt = (entry: Entry): number =>
      this.#askedAt.get(entry) ?? (entry.stored.status.state === 'ready' ? 1 : 0);
    const followed = candidates.filter(({ entry }) => this.#running.has(entry.key));
    const others = candidates
      .filter(({ entry }) => !this.#running.has(entry.key) && Date.now() - askedAt(entry) > QUIET_MS)
      .toSorted((a, b) => askedAt(a.entry) - askedAt(b.entry));
    await pLimit(CALLS_IN_FLIGHT).map(
      [...followed, ...others.slice(0, RESOURCES_PER_TURN)],
      async ({ kind, entry }) => {
        this.#askedAt.set(entry, Date.now());
        const activity = await kind.activity?.(entry.stored).catch(() => undefined);
        if (activity) this.note(entry, activity.operations);
      },
    );
  }

  #entriesOf(kind: Kind): { kind: Kind; entry: Entry }[] {
    const shelves = [...(this.#kinds.get(kind.summary.id)?.shelves.values() ?? [])];
    return shelves.flatMap(({ entries }) => [...entries.values()].map((entry) => ({ kind, entry })));
  }
}
