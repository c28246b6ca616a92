import { isDeepStrictEqual } from 'node:util';
import type { Address } from '#core/address.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import type { OpenConnection } from '../connections/connections.ts';
import { toIndexed, type IndexedResource, type SharedFacts } from './indexed-resource.ts';
import type { Listing } from './listing.ts';

/** A difference that reading the provider brought to light. An absent side did not exist. */
export interface Refreshed {
  address: Address;
  schema: Schema;
  before: Stored | undefined;
  after: Stored | undefined;
}

export interface ParentContext {
  listing: Listing;
  connection: OpenConnection;
  onRefreshed(refreshed: Refreshed): void;
  /** When the connection was first read. */
  openedAt: number;
}

/** How long a provider's lists may lag behind its writes, as a watch cache does. */
const LIST_LAG_MS = 10_000;

/** Clocks differ between the gateway and a provider. */
const CLOCK_SLACK_MS = 60_000;

let clock = 0;

/** A logical clock. Read it before calling a provider, to order answers by when they were requested. */
export const moment = (): number => ++clock;

/** The resources of one kind under one parent. The answer to the latest request wins, in whatever order they arrive. */
export class ParentIndex {
  readonly resources = new Map<string, IndexedResource>();
  shared: SharedFacts;
  readonly #context: ParentContext;
  #listedAt = 0;
  /** Resources that were read or saved on their own since the last list. */
  readonly #knownAt = new Map<string, number>();
  /** What recent saves replaced. */
  #superseded: { id: string; stored: Stored | undefined; until: number }[] = [];

  constructor(shared: SharedFacts, context: ParentContext) {
    this.shared = shared;
    this.#context = context;
  }

  /** Gives the resources that the list leaves out. They stay until a read says that they are gone. */
  listed(items: Stored[], askedAt: number, isFirstFill: boolean): IndexedResource[] {
    if (askedAt < this.#listedAt) return [];
    const missing: IndexedResource[] = [];
    const found = new Map(items.map((item) => [item.id, item]));
    this.#superseded = this.#superseded.filter(({ until }) => until > Date.now());
    for (const id of new Set([...this.resources.keys(), ...found.keys()])) {
      if (askedAt < (this.#knownAt.get(id) ?? 0)) continue;
      this.#knownAt.delete(id);
      const stored = found.get(id);
      const lagging = this.#superseded.some((old) => old.id === id && isDeepStrictEqual(old.stored, stored));
      if (lagging) continue;
      const indexed = this.resources.get(id);
      if (indexed && !stored && indexed.stored.status.state !== 'deleting') missing.push(indexed);
      else this.#set(id, stored, !isFirstFill);
    }
    for (const [id, knownAt] of this.#knownAt) if (knownAt < askedAt) this.#knownAt.delete(id);
    this.#listedAt = askedAt;
    return missing;
  }

  read(id: string, stored: Stored | undefined, askedAt: number): void {
    if (askedAt < Math.max(this.#listedAt, this.#knownAt.get(id) ?? 0)) return;
    this.#knownAt.set(id, askedAt);
    this.#set(id, stored, this.#listedAt > 0);
  }

  saved(id: string, stored: Stored | undefined): void {
    this.#superseded.push({ id, stored: this.resources.get(id)?.stored, until: Date.now() + LIST_LAG_MS });
    this.#knownAt.set(id, moment());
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
    for (const id of this.resources.keys()) this.forget(id);
  }

  /** Whether a resource that the index did not hold was created lately, and not merely left out of earlier lists. */
  #isNew({ createdAt }: Stored): boolean {
    if (createdAt === undefined) return this.#listedAt > 0;
    return Date.parse(createdAt) >= this.#context.openedAt - CLOCK_SLACK_MS;
  }

  #set(id: string, stored: Stored | undefined, announce: boolean): void {
    const { listing } = this.#context;
    const old = this.resources.get(id);
    const unchanged = isDeepStrictEqual(old?.stored, stored);
    if (unchanged && (!old || old.shared === this.shared)) return;

    const indexed = stored && toIndexed(this.shared, stored, this.#context.connection);
    if (old) listing.delete(old);
    if (indexed) {
      listing.add(indexed);
      this.resources.set(id, indexed);
    } else this.resources.delete(id);

    if (!announce || unchanged || (!old && stored && !this.#isNew(stored))) return;
    const { place, schema } = this.shared;
    this.#context.onRefreshed({ address: { ...place, id }, schema, before: old?.stored, after: stored });
  }
}
