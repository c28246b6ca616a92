import { isDeepStrictEqual } from 'node:util';
import type { KindSummary, Parent } from '#core/api/kinds.ts';
import type { ConnectionError } from '#core/api/resources.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import { moment, Shelf, type ShelfContext } from './shelf.ts';

export interface KindContext extends ShelfContext {
  /** Bounds the calls in flight across the whole connection. */
  limit: <Result>(call: () => Promise<Result>) => Promise<Result>;
  signal: AbortSignal;
  describeError(error: unknown, where: { kind?: string; parent?: string }): ConnectionError;
}

/** The resources of one kind of one connection. What cannot be read again is kept, beside the error. */
export class KindIndex {
  readonly shelves = new Map<string, Shelf>();
  readonly summary: KindSummary;
  errors: ConnectionError[] = [];
  /** Something of this kind was read at the last attempt. */
  reachable = false;
  readonly #context: KindContext;
  #parents = new Map<string, Parent>();
  /** Parents that have yet to be listed once. Undefined until the parents themselves are known. */
  #unfilled: Set<string> | undefined;

  constructor(summary: KindSummary, context: KindContext) {
    this.summary = summary;
    this.#context = context;
  }

  parentName(parent: string): string {
    return this.#parents.get(parent)?.name ?? parent;
  }

  shelf(parent: string, schema: Schema): Shelf {
    const place = { connection: this.#context.connection.id, kind: this.summary.id, parent };
    const setting = { place, parentName: this.parentName(parent), summary: this.summary, schema };
    const shelf = this.shelves.get(parent) ?? new Shelf(setting, this.#context);
    if (!isDeepStrictEqual(shelf.setting, setting)) shelf.setting = setting;
    this.shelves.set(parent, shelf);
    return shelf;
  }

  /** Never rejects. Each parent's resources appear as soon as they arrive. */
  async refresh(kind: Kind): Promise<void> {
    const errors: ConnectionError[] = [];
    const failed = (error: unknown, parent?: string): void => {
      if (this.#context.signal.aborted) return;
      const described = this.#context.describeError(error, { kind: this.summary.id, parent });
      errors.push(described);
      this.errors = [...this.errors.filter((known) => known.parent !== parent), described];
    };
    try {
      const askedAt = moment();
      const [parents, { schema }] = await this.#call(() => Promise.all([kind.parents(), kind.describe()]));
      this.#parents = new Map(parents.map((parent) => [parent.id, parent]));
      const isFirst = this.#unfilled === undefined;
      const listed = kind.listAll
        ? await this.#listTogether(kind.listAll.bind(kind), schema, isFirst)
        : await this.#listEach(kind, schema, failed);
      for (const [parent, shelf] of this.shelves) {
        if (listed.has(parent)) continue;
        shelf.listed([], askedAt, false);
        if (shelf.isAbandoned(askedAt)) this.shelves.delete(parent);
      }
      this.reachable = errors.length === 0 || errors.length < parents.length;
    } catch (error) {
      failed(error);
      this.reachable = false;
    }
    this.errors = errors;
  }

  clear(): void {
    for (const shelf of this.shelves.values()) shelf.clear();
    this.shelves.clear();
  }

  async #listTogether(
    listAll: () => Promise<Stored[]>,
    schema: Schema,
    isFirst: boolean,
  ): Promise<Set<string>> {
    const askedAt = moment();
    const byParent = new Map<string, Stored[]>([...this.#parents.keys()].map((parent) => [parent, []]));
    for (const item of await this.#call(listAll)) {
      const siblings = byParent.get(item.parent) ?? [];
      siblings.push(item);
      byParent.set(item.parent, siblings);
    }
    for (const [parent, items] of byParent) this.shelf(parent, schema).listed(items, askedAt, isFirst);
    this.#unfilled = new Set();
    return new Set(byParent.keys());
  }

  async #listEach(
    kind: Kind,
    schema: Schema,
    failed: (error: unknown, parent: string) => void,
  ): Promise<Set<string>> {
    const parents = new Set(this.#parents.keys());
    const unfilled = (this.#unfilled ??= new Set(parents));
    const list = async (parent: string): Promise<void> => {
      try {
        const [askedAt, items] = await this.#call(async () => [moment(), await kind.list(parent)] as const);
        this.shelf(parent, schema).listed(items, askedAt, unfilled.delete(parent));
      } catch (error) {
        failed(error, parent);
      }
    };
    await Promise.all([...parents].map(list));
    return parents;
  }

  /** One bounded call. Once the index has stopped, none starts, and no late answer is used. */
  #call<Result>(ask: () => Promise<Result>): Promise<Result> {
    const { limit, signal } = this.#context;
    return limit(async () => {
      signal.throwIfAborted();
      const answer = await ask();
      signal.throwIfAborted();
      return answer;
    });
  }
}
