import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parse,
  parseDocument,
  stringify,
  type Document,
} from 'yaml';
import { equal, type Json } from '../json.ts';
import { childValue, keysOf, type Pointer } from '../pointer.ts';
import { typeOf } from '../schema/resolve.ts';
import { childField, lineage, type Field } from './field.ts';

export interface TextRange {
  from: number;
  to: number;
}

export interface YamlFault extends TextRange {
  line: number;
  message: string;
}

export type YamlReading =
  | { fault: YamlFault }
  | { fault?: undefined; value: Json | undefined; rangeOf: (pointer: Pointer) => TextRange };

/** Quoted as YAML 1.1 needs it, since Kubernetes tools would read a bare `no` as false. */
const STYLE = { compat: 'yaml-1.1', lineWidth: 0, aliasDuplicateObjects: false } as const;

export function writeYaml(value: Json | undefined): string {
  if (value === undefined) return '';
  const text = stringify(value, STYLE);
  // A block of text reads best, but cannot hold every string: one of spaces and line breaks alone loses its spaces.
  const faithful = !/[|>]\d?[+-]?$/m.test(text) || equal(parse(text) as Json, value);
  return faithful ? text : stringify(value, { ...STYLE, blockQuote: false, doubleQuotedAsJSON: true });
}

/**
 * Reads YAML that stands for `field`. Where the schema wants text, `1.30` and `08` stay as they were typed, unless
 * the `stored` document itself holds that number there.
 */
export function readYaml(text: string, field: Field, stored?: Json): YamlReading {
  const lines = new LineCounter();
  const document = parseDocument(text, {
    lineCounter: lines,
    prettyErrors: false,
    stringKeys: true,
    resolveKnownTags: false,
  });
  const faultAt = (from: number, to: number, message: string): YamlReading => ({
    fault: { from, to, line: lines.linePos(from).line, message },
  });
  const [error] = [...document.errors, ...document.warnings];
  if (error) return faultAt(...error.pos, `${error.message}.`);

  keepAsText(document.contents, field, stored);
  try {
    // Through JSON, so that an alias becomes a copy, and one that refers to itself is refused.
    const value =
      document.contents === null ? undefined : (JSON.parse(JSON.stringify(document.toJS())) as Json);
    return { value, rangeOf: (pointer) => locate(document, keysOf(pointer)) };
  } catch (cause) {
    return faultAt(
      0,
      0,
      cause instanceof ReferenceError ? `${cause.message}.` : 'An alias refers to itself.',
    );
  }
}

function keepAsText(node: unknown, field: Field, stored: Json | undefined): void {
  if (isMap(node))
    for (const { key, value } of node.items) keepAsText(value, childField(field, String(key)), stored);
  if (isSeq(node))
    node.items.forEach((item, index) => keepAsText(item, childField(field, String(index)), stored));
  if (!isScalar(node) || node.value === null || typeof node.value === 'string') return;
  const inexact = typeof node.value === 'number' && !(Math.abs(node.value) <= Number.MAX_SAFE_INTEGER);
  if (!inexact && typeOf(field.schema) !== 'string') return;
  const untouched =
    node.source === JSON.stringify(node.value) && valuesAt(field, stored).includes(node.value);
  if (!untouched) node.value = node.source;
}

/** What a document holds at a field, in whichever item of the lists on the way: items move. */
function valuesAt(field: Field, document: Json | undefined): unknown[] {
  return lineage(field).reduce(
    (values, { key }) => values.flatMap((value) => (Array.isArray(value) ? value : [childValue(value, key)])),
    [document],
  );
}

/** The key or item that a pointer names, or the nearest one above it that is there. */
function locate(document: Document, keys: string[]): TextRange {
  let node: unknown = document.contents;
  let range: TextRange = { from: 0, to: 0 };
  for (const key of keys) {
    const pair = isMap(node) ? node.items.find((item) => String(item.key) === key) : undefined;
    const next = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const anchor = pair ? pair.key : next;
    if (!isNode(anchor) || !anchor.range) break;
    const end = isScalar(next) ? next.range?.[1] : pair ? anchor.range[1] : anchor.range[0] + 1;
    range = { from: anchor.range[0], to: end ?? anchor.range[1] };
    node = next;
  }
  return range;
}
