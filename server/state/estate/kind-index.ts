import { isDeepStrictEqual } from 'node:util';
import type { KindSummary } from '#core/api/kinds.ts';
import type { ConnectionError } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import type { IdentifiedParent, Kind, Stored } from '#providers/provider.ts';
import { inSlices } from '#server/base/in-slices.ts';
import { Absences, type Missing } from './absences.ts';
import { logicalNow, ParentIndex, type List, type ParentContext } from './parent-index.ts';

export interface KindContext extends ParentContext {
  /** Bounds the calls in flight across the whole connection. */
  limit: <Result>(call: () => Promise<Result>) => Promise<Result>;
  signal: AbortSignal;
  onClustersChanged(): void;
  describeError(error: unknown, where: { kind?: string; parent?: string }): ConnectionError;
}

/** Puts one parent's list into the index. */
type StoreList = (
  parentIndex: ParentIndex,
  list: List,
  askedAt: number,
  isFirstFill: boolean,
) => Promise<void>;

const listOf = (items: Stored[]): List => ({ items: () => items });

/** The resources of one kind of one connection. What cannot be read again is kept, beside the error. */
export class KindIndex {
  readonly byParent = new Map<string, ParentIndex>();
  readonly summary: KindSummary;
  errors: ConnectionError[] = [];
  /** Something of this kind was read at the last attempt. */
  reachable = false;
  /** Undefined until they have been read. */
  parents: Map<string, IdentifiedParent> | undefined;
  /** What each parent gives to the fields that its resources leave unset. Hidden values are still in it. */
  inherited = new Map<string, JsonObject | undefined>();
  readonly #context: KindContext;
  readonly #absences = new Absences();
  /** Parents that have yet to be listed once. Undefined until the parents themselves are known. */
  #unfilled: Set<string> | undefined;

  constructor(summary: KindSummary, context: KindContext) {
    this.summary = summary;
    this.#context = context;
  }

  parentName(parent: string): string {
    return this.parents?.get(parent)?.name ?? this.byParent.get(parent)?.shared.parentName ?? parent;
  }

  parentIndex(parent: string, schema: Schema): ParentIndex {
    const place = { connection: this.#context.connection.id, kind: this.summary.id, parent };
    const shared = { place, parentName: this.parentName(parent), summary: this.summary, schema };
    const parentIndex = this.byParent.get(parent) ?? new ParentIndex(shared, this.#context);
    if (!isDeepStrictEqual(parentIndex.shared, shared)) parentIndex.shared = shared;
    this.byParent.set(parent, parentIndex);
    return parentIndex;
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
    const missing: Missing[] = [];
    const take: StoreList = async (parentIndex, list, askedAt, isFirstFill) => {
      for (const indexed of await parentIndex.listed(list, askedAt, isFirstFill))
        missing.push({ parentIndex, indexed });
    };
    try {
      const askedAt = logicalNow();
      const [parents, { schema }] = await this.#call(() => Promise.all([kind.parents(), kind.describe()]));
      const before = this.parents;
      this.parents = new Map(parents.map((parent) => [parent.id, parent]));
      if (!isDeepStrictEqual(before, this.parents)) this.#context.onClustersChanged();
      const inherited: KindIndex['inherited'] = new Map();
      await inSlices(parents, ({ id }) => inherited.set(id, kind.inheritedValues?.(id)));
      this.inherited = inherited;
      const isFirst = this.#unfilled === undefined;
      const listed = kind.listAll
        ? await this.#listTogether(kind.listAll.bind(kind), schema, isFirst, take)
        : await this.#listEach(kind, schema, failed, take);
      for (const [parent, parentIndex] of this.byParent) {
        if (listed.has(parent)) continue;
        await take(parentIndex, listOf([]), askedAt, false);
        if (parentIndex.isAbandoned(askedAt)) this.byParent.delete(parent);
      }
      this.reachable = errors.length === 0 || errors.length < parents.length;
      const doubtful = await this.#absences.confirm(kind, missing, (ask) => this.#call(ask));
      for (const parentIndex of new Set(doubtful.map((each) => each.parentIndex)))
        errors.push(this.#doubtAbout(parentIndex));
    } catch (error) {
      failed(error);
      this.reachable = false;
    }
    this.errors = errors;
  }

  clear(): void {
    for (const parentIndex of this.byParent.values()) parentIndex.clear();
    this.byParent.clear();
  }

  #doubtAbout({ shared: { place } }: ParentIndex): ConnectionError {
    const { title } = this.#context.connection.provider;
    const message = `${title} has stopped listing some resources, but has not confirmed that they are gone. They are shown as they were last read.`;
    return { ...place, code: 'absence-unconfirmed', message };
  }

  async #listTogether(
    listAll: () => Promise<Stored[]>,
    schema: Schema,
    isFirst: boolean,
    take: StoreList,
  ): Promise<Set<string>> {
    const askedAt = logicalNow();
    const listed = new Map<string, Stored[]>([...(this.parents?.keys() ?? [])].map((parent) => [parent, []]));
    for (const item of await this.#call(listAll)) {
      const siblings = listed.get(item.parent) ?? [];
      siblings.push(item);
      listed.set(item.parent, siblings);
    }
    await inSlices(listed, ([parent, items]) => {
      this.#context.signal.throwIfAborted();
      return take(this.parentIndex(parent, schema), listOf(items), askedAt, isFirst);
    });
    this.#unfilled = new Set();
    return new Set(listed.keys());
  }

  async #listEach(
    kind: Kind,
    schema: Schema,
    failed: (error: unknown, parent: string) => void,
    take: StoreList,
  ): Promise<Set<string>> {
    const parents = new Set(this.parents?.keys());
    const unfilled = (this.#unfilled ??= new Set(parents));
    const list = async (parent: string): Promise<void> => {
      try {
        // Within the call's turn, so that lists cannot pile up faster than they are taken in.
        await this.#call(async () => {
          const askedAt = logicalNow();
          const listed = kind.listLazily ? await kind.listLazily(parent) : listOf(await kind.list(parent));
          this.#context.signal.throwIfAborted();
          await take(this.parentIndex(parent, schema), listed, askedAt, unfilled.has(parent));
          unfilled.delete(parent);
        });
      } catch (error) {
        failed(error, parent);
      }
    };
    // A provider that turns the rest of a refresh away must not leave the same parents unread each time.
    const listedAt = (parent: string): number => this.byParent.get(parent)?.listedAt ?? 0;
    await Promise.all([...parents].sort((a, b) => listedAt(a) - listedAt(b)).map(list));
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
