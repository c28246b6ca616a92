import { addressPath, type Address, type Place } from '#core/address.ts';
import type { KindSummary } from '#core/api/kinds.ts';
import type { Fact } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import type { OpenConnection } from '../connections/connections.ts';
import { redactResource } from '#server/base/redaction/resource.ts';
import { searchablePart } from './searchable.ts';

/** What the resources of one kind under one parent have in common. */
export interface SharedFacts {
  place: Place;
  parentName: string;
  summary: KindSummary;
  schema: Schema;
}

/** One resource in the index. It never changes: a newer reading replaces it. */
export interface IndexedResource {
  key: string;
  address: Address;
  shared: SharedFacts;
  stored: Stored;
  /** What a search looks in, in lower case, without the names of other resources. Only where it has any. */
  ownText?: string;
  /** What a search inside definitions looks in. */
  searchable: JsonObject;
}

/** `text` is what a search looks in. It holds nothing that is hidden from anyone. */
export function toIndexed(
  shared: SharedFacts,
  stored: Stored,
  connection: OpenConnection,
): { indexed: IndexedResource; text: string } {
  const { place, parentName, summary, schema } = shared;
  const address = { connection: place.connection, kind: place.kind, parent: place.parent, id: stored.id };
  const { status, facts } = redactResource(schema, stored, 'sensitive', connection);
  const words = [stored.name, ...Object.values(address), parentName, summary.title, status.label];
  const textWith = (some: Fact[]): string =>
    [...new Set([...words, ...some.flatMap(({ value }) => value)])].join('\n').toLowerCase();
  const own = facts.filter(({ kind }) => !kind);
  const ownText = own.length < facts.length ? textWith(own) : undefined;
  const searchable = searchablePart(schema, stored.document);
  return {
    indexed: { key: addressPath(address), address, shared, stored, ownText, searchable },
    text: textWith(facts),
  };
}
