import type { Json, JsonObject } from '../json.ts';
import { childValue, type Pointer } from '../pointer.ts';
import { childNode, holdsHidden, rootNode, type SchemaNode } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';
import { hiddenTexts, textsIn, visibleDocument } from '../redaction/documents.ts';
import type { Edits } from './edits.ts';

/** Shorter text, such as a script's `fi`, turns up anywhere by chance. */
const TELLING_LENGTH = 8;

/** The edits that may hold hidden text outside its field. One slip in YAML, a key or an indent, puts it there. */
export function strayEdits(schema: Schema, base: JsonObject, draft: JsonObject, edits: Edits): Pointer[] {
  const root = rootNode(schema);
  if (!holdsHidden(root, 'sensitive')) return [];
  const open = new Set(textsIn(visibleDocument(schema, base)));
  const suspects = [base, draft]
    .flatMap((document) => hiddenTexts(schema, document, 'sensitive'))
    .concat(undeclaredTexts(root, base, draft).filter((text) => !open.has(text)))
    .flatMap((text) => text.split('\n').map((line) => line.trim()))
    .filter((line) => line.length >= TELLING_LENGTH);
  const isStray = (text: string): boolean => !open.has(text) && suspects.some((line) => text.includes(line));
  return [...edits].filter(([, value]) => textsIn(value).some(isStray)).map(([path]) => path);
}

/** The text under new keys that the schema does not declare, where it does declare others. */
function undeclaredTexts(node: SchemaNode, stored: Json | undefined, value: Json): string[] {
  if (value === stored || typeof value !== 'object') return [];
  const declares = node.schema?.properties ?? node.schema?.items;
  return Object.entries(value ?? {}).flatMap(([key, item]) => {
    const [child, before] = [childNode(node, key), childValue(stored, key)];
    if (child.schema) return undeclaredTexts(child, before, item);
    return declares && before === undefined ? textsIn(item) : [];
  });
}
