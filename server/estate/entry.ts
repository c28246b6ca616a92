import { addressPath, type Address, type Place } from '#core/address.ts';
import type { KindSummary } from '#core/api/kinds.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import type { OpenConnection } from '../connections/connections.ts';
import { mask } from '../resources/mask.ts';

/** What the resources of one kind under one parent have in common. */
export interface Setting {
  place: Place;
  parentName: string;
  summary: KindSummary;
  schema: Schema;
}

/** One resource in the index. It never changes: a newer reading replaces it. */
export interface Entry {
  key: string;
  address: Address;
  setting: Setting;
  stored: Stored;
  /** What a search looks in. It holds nothing that is hidden from anyone. */
  text: string;
}

export function createEntry(setting: Setting, stored: Stored, connection: OpenConnection): Entry {
  const { place, parentName, summary, schema } = setting;
  const address = { ...place, id: stored.id };
  const { status, facts } = mask(schema, stored, 'sensitive', connection);
  const words = [stored.name, ...Object.values(address), parentName, summary.title, status.label];
  const text = [...new Set([...words, ...facts.flatMap(({ value }) => value)])].join('\n');
  return { key: addressPath(address), address, setting, stored, text };
}
