import { isDeepStrictEqual } from 'node:util';
import type { Address } from '#core/address.ts';
import type { State } from '#core/api/resources.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import { inSlices, type Queue } from '#server/base/in-slices.ts';
import type { OpenConnection } from '../connections/connections.ts';
import { toIndexed, type IndexedResource, type SharedFacts } from './indexed-resource.ts';
import type { Listing } from './listing.ts';
import { termsIn } from './searchable.ts';
import type { Interner } from './interner.ts';

/** A difference that reading the provider brought to light. An absent side did not exist. */
export interface Refreshed {
  address: Address;
  schema: Schema;
  before: Stored | undefined;
  after: Stored | undefined;
}

export interface ParentContext {
  listing: Listing;
  interner: Interner;
  /** Lists are taken in one at a time, so none ends while another has put only a part of its resources in place. */
  intake: Queue;
  connection: OpenConnection;
  onRefreshed(refreshed: Refreshed): void;
  /** When the connection was first read. */
  openedAt: number;
}

/** One parent's list. Without a fingerprint it is always compared, resource by resource. */
export interface List {
  fingerprint?: string;
  items(): Stored[];
}

/** The list, and the facts of its parent, that the indexed resources were built from. */
interface Origin {
  fingerprint: string | undefined;
  shared: SharedFacts;
}

/** How long a provider's lists may lag behind its writes, as a watch cache does. */
const LIST_LAG_MS = 10_000;

/** Clocks differ between the gateway and a provider. */
const CLOCK_SLACK_MS = 60_000;

let clock = 0;

/** A logical clock. Read it before calling a provider, to order answers by when they were requested. */
export const logicalNow = (): number => ++clock;

/** The resources of one kind under one parent. The answer to the latest request wins, in whatever order they arrive. */
export class ParentIndex {
  readonly resources = new Map<string, IndexedResource>();
  /** How many of them are in each state. */
  readonly counts = new Map<State, number>();
  shared: SharedFacts;
  readonly #context: ParentContext;
  #listedAt = 0;
  /** A list has been taken in whole. */
  #isFilled = false;
  #isCleared = false;
  /** Set while the resources equal the last list, so that the same list need not be compared again. */
  #mirrored: Origin | undefined;
  #terms: string | undefined;
  /** Resources that were read or saved on their own since the last list. */
  readonly #knownAt = new Map<string, number>();
  /** What recent saves replaced. */
  #superseded: { id: string; stored: Stored | undefined; until: number }[] = [];

  constructor(shared: SharedFacts, context: ParentContext) {
    this.shared = shared;
    this.#context = context;
  }

  /** When the last list was asked for, by `logicalNow`. */
  get listedAt(): number {
    return this.#listedAt;
  }

  /** Every key and value that a search inside these definitions can find. */
  get terms(): string {
    return (this.#terms ??= termsIn([...this.resources.values()].map(({ searchable }) => searchable)));
  }

  /** Gives the resources that the list leaves out. They stay until a read says that they are gone. */
  listed(list: List, askedAt: number, isFirstFill: boolean): Promise<IndexedResource[]> {
    return this.#context.intake(() => this.#listed(list, askedAt, isFirstFill && !this.#isFilled));
  }

  async #listed(list: List, askedAt: number, isFirstFill: boolean): Promise<IndexedResource[]> {
    if (askedAt < this.#listedAt) return [];
    const { fingerprint } = list;
    const { shared } = this;
    const isKnown = fingerprint !== undefined && this.#mirrored?.fingerprint === fingerprint;
    const found = isKnown && this.#mirrored?.shared === shared ? undefined : list.items();
    this.#listedAt = askedAt;
    this.#superseded = this.#superseded.filter(({ until }) => until > performance.now());
    const missing = found ? await this.#take(found, askedAt, isFirstFill, { fingerprint, shared }) : [];
    for (const [id, knownAt] of this.#knownAt) if (knownAt < askedAt) this.#knownAt.delete(id);
    this.#isFilled = true;
    return missing;
  }

  read(id: string, stored: Stored | undefined, askedAt: number): void {
    if (askedAt < Math.max(this.#listedAt, this.#knownAt.get(id) ?? 0)) return;
    this.#knownAt.set(id, askedAt);
    this.#set(id, stored, this.#isFilled);
  }

  saved(id: string, stored: Stored | undefined): void {
    this.#superseded.push({
      id,
      stored: this.resources.get(id)?.stored,
      until: performance.now() + LIST_LAG_MS,
    });
    this.#knownAt.set(id, logicalNow());
    this.#set(id, stored, false);
  }

  /** Its parent is gone, as far as a list asked for at `askedAt` can tell. */
  isAbandoned(askedAt: number): boolean {
    return this.resources.size === 0 && this.#knownAt.size === 0 && this.#listedAt === askedAt;
  }

  forget(id: string): void {
    this.#set(id, undefined, false);
  }

  clear(): void {
    this.#isCleared = true;
    for (const id of this.resources.keys()) this.forget(id);
  }

  /** Saves and reads can come between two slices. */
  async #take(
    items: Stored[],
    askedAt: number,
    isFirstFill: boolean,
    origin: Origin,
  ): Promise<IndexedResource[]> {
    const missing: IndexedResource[] = [];
    const found = new Map(items.map((item) => [item.id, item]));
    let hasLagged = false;
    this.#mirrored = undefined;
    await inSlices(new Set([...this.resources.keys(), ...found.keys()]), (id) => {
      if (this.#isCleared || askedAt < (this.#knownAt.get(id) ?? 0)) return;
      const stored = found.get(id);
      const indexed = this.resources.get(id);
      if (this.#superseded.some((old) => old.id === id && isDeepStrictEqual(old.stored, stored)))
        hasLagged = true;
      else if (indexed && !stored && indexed.stored.status.state !== 'deleting') missing.push(indexed);
      else this.#set(id, stored, !isFirstFill);
    });
    if (this.#isCleared) return [];
    const hasNewer = [...this.#knownAt.values()].some((knownAt) => knownAt > askedAt);
    if (!hasLagged && !hasNewer && missing.length === 0) this.#mirrored = origin;
    return missing;
  }

  /** Whether a resource that the index did not hold was created lately, and not merely left out of earlier lists. */
  #isNew({ createdAt }: Stored): boolean {
    if (createdAt === undefined) return this.#isFilled;
    return Date.parse(createdAt) >= this.#context.openedAt - CLOCK_SLACK_MS;
  }

  #count({ stored: { status } }: IndexedResource, step: number): void {
    const count = (this.counts.get(status.state) ?? 0) + step;
    if (count > 0) this.counts.set(status.state, count);
    else this.counts.delete(status.state);
  }

  #set(id: string, stored: Stored | undefined, announce: boolean): void {
    const { listing, interner, connection } = this.#context;
    const old = this.resources.get(id);
    const unchanged = isDeepStrictEqual(old?.stored, stored);
    if (unchanged && (!old || old.shared === this.shared)) return;

    const made = stored && toIndexed(this.shared, interner.intern(stored), connection);
    this.#mirrored = this.#terms = undefined;
    if (old) {
      listing.delete(old);
      this.#count(old, -1);
    }
    if (made) {
      listing.add(made.indexed, made.text);
      this.#count(made.indexed, 1);
      this.resources.set(id, made.indexed);
    } else this.resources.delete(id);

    if (!announce || unchanged || (!old && stored && !this.#isNew(stored))) return;
    const { place, schema } = this.shared;
    this.#context.onRefreshed({ address: { ...place, id }, schema, before: old?.stored, after: stored });
  }
}
