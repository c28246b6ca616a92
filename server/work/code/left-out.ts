import { childPointer, type Pointer } from '#core/pointer.ts';
import { fieldName } from './names.ts';

const PREFIX = 'Left out, as it may hold a secret: ';
const COMMENT = new RegExp(`^(?:#|//) ${PREFIX}((?:[\\w.-]|\\[\\d+\\])+)$`);

/** How an export marks a hidden value that it could not make a variable of. */
export const leftOutComment = (path: Pointer): string => PREFIX + fieldName(path);

/** The fields that such comments name, so that an import can ask for them. */
export function leftOutIn(text: string): { path: Pointer; line: number }[] {
  if (!text.includes(PREFIX)) return [];
  return text.split('\n').flatMap((written, index) => {
    const keys = COMMENT.exec(written)?.[1]?.match(/[\w-]+/g);
    return keys ? [{ path: keys.reduce((path, key) => childPointer(path, key), ''), line: index + 1 }] : [];
  });
}
