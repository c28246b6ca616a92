import { equal, isObject, own, unionOfKeys, type Json } from '#core/json.ts';
import { childPointer, type Pointer } from '#core/pointer.ts';

export interface Loss {
  path: Pointer;
  /** `blank`: left out, but it was empty or switched off. */
  how: 'left-out' | 'blank' | 'changed';
}

function isBlank(value: Json): boolean {
  if (!isObject(value)) return value === '' || value === null || (Array.isArray(value) && value.length === 0);
  return Object.entries(value).every(([key, item]) => (key === 'enabled' ? item === false : isBlank(item)));
}

const leftOut = (value: Json, path: Pointer): Loss => ({ path, how: isBlank(value) ? 'blank' : 'left-out' });

/** Where a document differs from what an import of its export gives. */
export function lossesBetween(
  original: Json | undefined,
  reread: Json | undefined,
  path: Pointer = '',
): Loss[] {
  if (equal(original ?? null, reread ?? null)) return [];
  if (isObject(original) && isObject(reread)) {
    return unionOfKeys(original, reread).flatMap((key) =>
      lossesBetween(own(original, key), own(reread, key), childPointer(path, key)),
    );
  }
  if (Array.isArray(original) && Array.isArray(reread) && original.length === reread.length) {
    return original.flatMap((item, index) => lossesBetween(item, reread[index], childPointer(path, index)));
  }
  if (reread !== undefined || original === undefined) return [{ path, how: 'changed' }];
  // A missing object is named by its fields, which is what a person looks for.
  const fields =
    isObject(original) && !isBlank(original) && !('enabled' in original)
      ? Object.entries(original)
      : undefined;
  return fields?.map(([key, item]) => leftOut(item, childPointer(path, key))) ?? [leftOut(original, path)];
}
