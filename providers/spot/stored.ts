import type { JsonObject } from '#core/json.ts';
import { ProviderError } from '../kit/errors.ts';
import type { Stored } from '../provider.ts';
import { documentOf, textAt } from './wire.ts';

/** What every kind reads from an item in the same way. */
export function identify(item: JsonObject): Omit<Stored, 'parent' | 'status' | 'facts'> {
  const id = textAt(item, '/id');
  if (!id) throw new ProviderError('bad-reply', 'Spot returned an item without an id.');
  return {
    id,
    name: textAt(item, '/name') || id,
    document: documentOf(item),
    createdAt: textAt(item, '/createdAt'),
    updatedAt: textAt(item, '/updatedAt'),
  };
}
