import { isDeepStrictEqual } from 'node:util';
import type { Address } from '#core/address.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import type { OpenConnection } from '../connections/connections.ts';
import { createEntry, type Entry, type Setting } from './entry.ts';
import type { Listing } from './listing.ts';

/** A difference that reading the provider brought to light. An absent side did not exist. */
export interface Refreshed {
  address: Address;
  schema: Schema;
  before: Stored | undefined;
  after: Stored | undefined;
}

export interface ShelfContext {
  listing: Listing;
  connection: OpenConnection;
  onRefreshed(refreshed: Refreshed): void;
}

/** How long a provider's lists may lag behind its writes, as a watch cache does. */
const LIST_LAG_MS = 10_000;

let clock = 0;

/** A later moment than any before. Take one before asking a provider: the answer is no newer than the question. */
export const moment = (): number => ++clock;

/** The resources of one kind under one parent. Whatever order answers arrive in, the latest question wins. */
export class Shelf {
  readonly entries = new Map<string, Entry>();
  setting: Setting;
  readonly #context: ShelfContext;
  #listedAt = 0;
  /** Resources that were read or saved on their own since the last list. */
  readonly #knownAt = new Map<string, number>();
  /** What recent saves replaced. */
  #superseded: { id: string; stored: Stored | undefined; until: number }[] = [];

  constructor(setting: Setting, context: ShelfContext) {
    this.setting = setting;
    this.#context = context;
  }

  listed(items: Stored[], askedAt: number, isFirstFill: boolean): void {
    if (askedAt < this.#listedAt) return;
    const found = new Map(items.map((item) => [item.id, item]));
    this.#superseded = this.#superseded.filter(({ until }) => until > Date.now());
    for (const id of new Set([...this.entries.keys(), ...found.keys()])) {
      if (askedAt < (this.#knownAt.get(id) ?? 0)) continue;
      this.#knownAt.delete(id);
      const stored = found.get(id);
      const lagging = this.#superseded.some((old) => old.id === id && isDeepStrictEqual(old.stored, stored));
      if (!lagging) this.#set(id, stored, !isFirstFill);
    }
    for (const [id, knownAt] of this.#knownAt) if (knownAt < askedAt) this.#knownAt.delete(id);
    this.#listedAt = askedAt;
  }

  read(id: string, stored: Stored | undefined, askedAt: number): void {
    if (askedAt < Math.max(this.#listedAt, this.#knownAt.get(id) ?? 0)) return;
    this.#knownAt.set(id, askedAt);
    this.#set(id, stored, this.#listedAt > 0);
  }

  saved(id: string, stored: Stored | undefined): void {
    this.#superseded.push({ id, stored: this.entries.get(id)?.stored, until: Date.now() + LIST_LAG_MS });
    this.#knownAt.set(id, moment());
    this.#set(id, stored, false);
  }

  /** Its parent is gone, as far as a list asked for at `askedAt` can tell. */
  isAbandoned(askedAt: number): boolean {
    return this.entries.size === 0 && this.#knownAt.size === 0 && this.#listedAt === askedAt;
  }

  clear(): void {
    for (const id of this.entries.keys()) this.#set(id, undefined, false);
  }

  #set(id: string, stored: Stored | undefined, announce: boolean): void {
    const { listing } = this.#context;
    const old = this.entries.get(id);
    const unchanged = isDeepStrictEqual(old?.stored, stored);
    if (unchanged && (!old || old.setting === this.setting)) return;

    const entry = stored && createEntry(this.setting, stored, this.#context.connection);
    if (old) listing.delete(old);
    if (entry) {
      listing.add(entry);
      this.entries.set(id, entry);
    } else this.entries.delete(id);

    if (!announce || unchanged) return;
    const { place, schema } = this.setting;
    this.#context.onRefreshed({ address: { ...place, id }, schema, before: old?.stored, after: stored });
  }
}
