import type { Conflict } from '../api/writes.ts';
import { own, type JsonObject } from '../json.ts';
import type { MergedDocument } from '../merge.ts';
import { getAt, type Pointer } from '../pointer.ts';
import { isHidden, nodeAt } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';
import { counterpartPointer } from '../validation/hidden.ts';
import type { Version } from './editing.ts';

type Marks = Version['secretVersions'];

/** The secrets that someone has set, replaced or cleared between two versions. Sensitive text merges like any value. */
export function replacedSecrets(schema: Schema, earlier: Marks, later: Marks = {}): Pointer[] {
  return Object.keys(later).filter(
    (path) => own(earlier, path) !== own(later, path) && isHidden(nodeAt(schema, path), 'secrets'),
  );
}

/** A merge onto `base` with one more conflict for each `replaced` secret that it gives or clears. */
export function withSecretConflicts(
  schema: Schema,
  base: JsonObject,
  replaced: Pointer[],
  { document, conflicts }: MergedDocument,
): MergedDocument {
  const added = replaced.flatMap((stored): Conflict[] => {
    const path = counterpartPointer(schema, base, stored, document);
    const mine = path === undefined ? undefined : getAt(document, path);
    if (path === undefined || mine === undefined) return [];
    return conflicts.some((conflict) => conflict.path === path) ? [] : [{ path, mine }];
  });
  // These come first, so that a choice for the whole enclosing list overrides them.
  return { document, conflicts: [...added, ...conflicts] };
}

/** Only a conflict over a replaced secret has neither a base value nor theirs. */
export const isSecretConflict = ({ base, theirs }: Conflict): boolean =>
  base === undefined && theirs === undefined;
