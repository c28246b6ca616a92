import type { Issue } from '#core/issue.ts';
import { isObject, type Json } from '#core/json.ts';
import { childPointer, keysOf, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';

/**
 * The field that a provider's refusal names. Providers spell paths in their own ways, so case, underscores and any
 * prefix are ignored: `body.custom_taints[0].key` finds `/customTaints/0/key`, and so does a lone `key` if no other
 * field has that name.
 */
export function findField(name: string, schema: Schema, sent: Json | undefined): Pointer | undefined {
  const fields = [...new Set([...pointersIn(sent, ''), ...declaredIn(schema, '')])].map((pointer) => ({
    pointer,
    words: wordsOf(keysOf(pointer).join('.')),
  }));
  const wanted = wordsOf(name);
  if (wanted === '') return undefined;
  const [longest] = fields
    .filter(({ words }) => words !== '' && wanted.endsWith(words))
    .toSorted((a, b) => b.words.length - a.words.length);
  if (longest) return longest.pointer;
  const endingSo = fields.filter(({ words }) => words.endsWith(wanted));
  return endingSo.length === 1 ? endingSo[0]?.pointer : undefined;
}

/** The first field that a sentence names. Only words that look like paths count, so prose matches nothing. */
export function findFieldInText(text: string, schema: Schema, sent: Json | undefined): Pointer | undefined {
  return text
    .split(/\s+/)
    .filter((word) => /\w[./_[]["']?\w|[a-z][A-Z]|^["'`]\w+["'`]/.test(word))
    .map((word) => findField(word, schema, sent))
    .find((pointer) => pointer !== undefined);
}

export const refusalAt = (path: Pointer, message: string): Issue => ({ path, message, severity: 'error' });

/** `.customtaints.0.key`: each word follows a dot, so that `endsWith` compares whole words. */
function wordsOf(path: string): string {
  const words =
    path
      .toLowerCase()
      .replaceAll(/[-_]/g, '')
      .match(/[a-z0-9]+/g) ?? [];
  return words.map((word) => `.${word}`).join('');
}

function pointersIn(value: Json | undefined, at: Pointer): Pointer[] {
  if (!isObject(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const pointer = childPointer(at, key);
    return [pointer, ...pointersIn(child, pointer)];
  });
}

function declaredIn(schema: Schema, at: Pointer): Pointer[] {
  return Object.entries(schema.properties ?? {}).flatMap(([key, child]) => {
    const pointer = childPointer(at, key);
    return [pointer, ...declaredIn(child, pointer)];
  });
}
