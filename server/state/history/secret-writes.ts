import type { Address } from '#core/address.ts';
import type { Pointer } from '#core/pointer.ts';
import { holdsHidden, isHidden, nodeAt, rootNode } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import type { StoredEntry } from './entry.ts';
import type { History } from './history.ts';

/** For each of a resource's secrets, the last write that set, replaced or cleared it, or that may have. */
export async function secretWrites(
  history: History,
  schema: Schema,
  address: Address,
): Promise<Map<Pointer, StoredEntry>> {
  if (!holdsHidden(rootNode(schema), 'secrets')) return new Map();
  const oldestFirst = (await history.hiddenWrites(address)).toReversed();
  return new Map(
    oldestFirst.flatMap((entry) =>
      entry.changes
        .filter(({ path, hidden }) => hidden && isHidden(nodeAt(schema, path), 'secrets'))
        .map(({ path }) => [path, entry] as const),
    ),
  );
}
