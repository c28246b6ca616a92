import type { Match, NotSearched } from '#core/api/search.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { nodesAlong } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Reference } from '#providers/provider.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import { secretsIn } from '#server/base/redaction/resource.ts';
import { parentResourceOf } from '#server/state/connections/parents.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import type { IndexedResource, SharedFacts } from '#server/state/estate/indexed-resource.ts';
import type { KindIndex } from '#server/state/estate/kind-index.ts';
import { resolve } from '#server/state/estate/relations.ts';
import { searchablePart } from '#server/state/estate/searchable.ts';
import type { ReadSources } from '../../read-sources.ts';
import { textFinder, type TextFinder } from './find-text.ts';

const OUT_OF_SCOPE = 'What they inherit from may lie outside your access.';
const UNREAD = 'What they inherit from could not be read.';

/** What the resources of one kind under one parent have in common, in one search. */
interface Siblings {
  secrets: string[];
  /** False when none of their own documents holds the text. */
  mayHold: boolean;
  fromParent: Match[];
  /** By the kind and id of what they use. */
  fromUsed: Map<string, Match[]>;
}

const searchables = new WeakMap<JsonObject, { schema: Schema; searchable: JsonObject }>();

/** Every search reads what each parent gives. */
function searchableOnce(schema: Schema, values: JsonObject): JsonObject {
  const known = searchables.get(values);
  if (known?.schema === schema) return known.searchable;
  const searchable = searchablePart(schema, values);
  searchables.set(values, { schema, searchable });
  return searchable;
}

/** One caller's search for one text. What many resources inherit is searched once. */
export class DefinitionSearch {
  readonly #sources: ReadSources;
  readonly #caller: Caller;
  readonly #indexes: Map<string, ConnectionIndex>;
  readonly #finder: TextFinder;
  readonly #siblings = new Map<SharedFacts, Siblings>();
  readonly #notSearched = new Map<string, NotSearched>();

  constructor(sources: ReadSources, caller: Caller, indexes: ConnectionIndex[], text: string) {
    this.#sources = sources;
    this.#caller = caller;
    this.#indexes = new Map(indexes.map((index) => [index.id, index]));
    this.#finder = textFinder(text);
  }

  /** The kinds of which some inherited values were left out, so far. */
  get notSearched(): NotSearched[] {
    return [...this.#notSearched.values()];
  }

  /** Its own matches first. The caller must be able to read it. */
  matchesIn(indexed: IndexedResource): Match[] {
    const siblings = this.#siblingsOf(indexed.shared);
    return this.#finder.matchesIn(indexed.searchable, siblings.secrets).concat(
      siblings.fromParent.filter(({ path }) => !isOverridden(indexed, path)),
      this.#matchesThroughUses(indexed, siblings),
    );
  }

  /** Whether it has any matches. */
  finds(indexed: IndexedResource): boolean {
    const siblings = this.#siblingsOf(indexed.shared);
    // What it uses comes first, since that also notes what could not be searched.
    return (
      (indexed.stored.uses !== undefined && this.#matchesThroughUses(indexed, siblings).length > 0) ||
      (siblings.mayHold && this.#finder.isIn(indexed.searchable, siblings.secrets)) ||
      siblings.fromParent.some(({ path }) => !isOverridden(indexed, path))
    );
  }

  #matchesThroughUses(indexed: IndexedResource, { secrets, fromUsed }: Siblings): Match[] {
    return (indexed.stored.uses ?? []).flatMap((reference) => {
      const key = `${reference.kind}/${reference.id}`;
      const found = fromUsed.get(key) ?? this.#matchesInUsed(indexed, reference, secrets);
      fromUsed.set(key, found);
      return found;
    });
  }

  #siblingsOf(shared: SharedFacts): Siblings {
    const known = this.#siblings.get(shared);
    if (known) return known;
    const { place, schema, summary, parentName } = shared;
    const connection = this.#sources.connections.find(place.connection);
    const secrets = connection ? secretsIn(connection) : [];
    const kindIndex = this.#kindIndex(place.connection, place.kind);
    // The terms are of all the siblings, so they must not speed up the search of someone who may read only some.
    const terms = canRead(this.#caller, place) ? kindIndex?.byParent.get(place.parent)?.terms : undefined;
    const mayHold = terms === undefined || this.#finder.mayBeAmong(terms);
    const values = kindIndex?.inherited.get(place.parent);
    const source = parentResourceOf(this.#sources.connections, place);
    const resource = source && canRead(this.#caller, source) ? source : undefined;
    const inherited = { title: summary.parentTitle ?? 'Parent', name: parentName, resource };
    const fromParent = values
      ? this.#finder
          .matchesIn(searchableOnce(schema, values), secrets)
          .map((each) => ({ ...each, inherited }))
      : [];
    const siblings = { secrets, mayHold, fromParent, fromUsed: new Map() };
    this.#siblings.set(shared, siblings);
    return siblings;
  }

  #matchesInUsed(user: IndexedResource, reference: Reference, secrets: string[]): Match[] {
    const { connection, kind, parent } = user.address;
    const leaveOut = (reason: string): void => {
      const gap = { connection, kind, inherited: true, reason };
      this.#notSearched.set(JSON.stringify(gap), gap);
    };
    const kindIndex = this.#kindIndex(connection, reference.kind);
    const all = kindIndex ? resolve(this.#sources.estate, user, reference) : [];
    const used = all.filter(({ address }) => canRead(this.#caller, address));
    // Outside the scope, the answer is the same whether or not it exists.
    const seesAll =
      canRead(this.#caller, { connection, kind: reference.kind, parent }) ||
      used.some(({ address }) => address.id === reference.id);
    if (!seesAll) leaveOut(OUT_OF_SCOPE);
    else if (kindIndex?.errors.some((error) => (error.parent ?? parent) === parent) ?? true) leaveOut(UNREAD);
    return used.flatMap(({ address, shared, stored, searchable }) => {
      const inherited = { title: shared.summary.title, name: stored.name, resource: address };
      return this.#finder.matchesIn(searchable, secrets).map((each) => ({ ...each, inherited }));
    });
  }

  #kindIndex(connection: string, kind: string): KindIndex | undefined {
    return this.#indexes.get(connection)?.kinds.get(kind);
  }
}

/** A block inherits field by field. A list or a map that the resource sets replaces its parent's whole. */
function isOverridden({ shared, stored }: IndexedResource, path: Pointer): boolean {
  return nodesAlong(shared.schema, path).some(
    (node) =>
      (node.path === path || !node.schema?.properties) && getAt(stored.document, node.path) !== undefined,
  );
}
