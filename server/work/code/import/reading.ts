import type { Note } from '#core/api/code.ts';
import type { Json } from '#core/json.ts';
import { childPointer, parentPointer, type Pointer } from '#core/pointer.ts';
import { childSchema, schemasAlong, typeOf } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { isHidden } from '#core/validation/hidden.ts';
import type { Node, ScalarNode, UnknownNode } from '../tree.ts';

/** Turns the values of one definition into JSON, and keeps what there is to say about them. */
export class Reading {
  readonly notes: Note[] = [];
  /** Fields that the file sets to something that we cannot work out. */
  readonly unresolved: Pointer[] = [];
  /** Those, and the lists and objects of which only a part could be read. */
  readonly unread = new Set<Pointer>();
  /** Fields that the file says are not set, which is more than not mentioning them. */
  readonly unset: Pointer[] = [];
  readonly root: Schema;
  readonly #lines = new Map<Pointer, number>();
  readonly #scalars: ScalarRules;

  constructor(root: Schema, scalars: ScalarRules, line: number) {
    this.root = root;
    this.#scalars = scalars;
    this.#lines.set('', line);
  }

  /** The line of a field or, if the file does not have it, of the nearest thing around it. */
  lineOf = (pointer: Pointer): number => this.#lines.get(pointer) ?? this.lineOf(parentPointer(pointer));

  locate(pointer: Pointer, line: number): void {
    if (!this.#lines.has(pointer)) this.#lines.set(pointer, line);
  }

  note(path: Pointer, line: number, message: string, severity: Note['severity'] = 'warning'): void {
    this.notes.push({ path, line, message, severity });
  }

  isHidden(path: Pointer): boolean {
    return schemasAlong(this.root, path).some(isHidden);
  }

  /** `whole`: nothing of the field is known, as against some of its entries. */
  needsValue(path: Pointer, { line, source, cause }: UnknownNode, whole: boolean): void {
    // The expression for a secret may well contain it.
    const what = this.isHidden(path) ? 'its expression' : cause ? `${source}: ${cause}` : source;
    this.note(path, line, `Needs a value in place of ${what}.`);
    this.unread.add(path);
    if (whole) this.unresolved.push(path);
  }

  /** Undefined for a value that is unset or unknown. */
  value(node: Node, schema: Schema | undefined, pointer: Pointer): Json | undefined {
    this.locate(pointer, node.line);
    if (node.kind === 'unknown') {
      this.needsValue(pointer, node, true);
      return undefined;
    }
    if (node.kind === 'scalar')
      return this.#scalars(node, schema, (message) => this.note(pointer, node.line, message));
    if (node.kind === 'list') return this.#list(node.items, schema, pointer);

    for (const gap of node.gaps) this.needsValue(pointer, gap, false);
    const entries = [...node.entries].flatMap(([key, child]): [string, Json][] => {
      const value = this.value(child, childSchema(this.root, schema, key), childPointer(pointer, key));
      if (child.kind === 'scalar' && child.value === null) this.unset.push(childPointer(pointer, key));
      return value === undefined ? [] : [[key, value]];
    });
    return Object.fromEntries(entries);
  }

  /** The items that are known; undefined when there were some and none is. */
  known(items: Node[], pointer: Pointer): Node[] | undefined {
    const known = items.filter(({ kind }) => kind !== 'unknown');
    for (const item of items) if (item.kind === 'unknown') this.needsValue(pointer, item, known.length === 0);
    return known.length === 0 && items.length > 0 ? undefined : known;
  }

  #list(items: Node[], schema: Schema | undefined, pointer: Pointer): Json | undefined {
    const itemSchema = childSchema(this.root, schema, '0');
    return this.known(items, pointer)?.map(
      (item, index) => this.value(item, itemSchema, childPointer(pointer, index)) ?? null,
    );
  }
}

/** How a format's scalars become JSON. Undefined means unset. */
export type ScalarRules = (
  node: ScalarNode,
  schema: Schema | undefined,
  note: (message: string) => void,
) => Json | undefined;

const isYes = (word: string): boolean => /^(?:y|on)/i.test(word);

function warnOfRounding({ value }: ScalarNode, note: (message: string) => void): void {
  if (Number.isInteger(value) && !Number.isSafeInteger(value))
    note('This number is too large to keep every digit.');
}

/** A provider's own document. Only what YAML leaves open is decided by the schema. */
export const wireScalars: ScalarRules = (node, schema, note) => {
  const { value, spelling } = node;
  const type = schema && typeOf(schema);
  warnOfRounding(node, note);
  if (spelling === undefined) return value;
  if (typeof value === 'string') return type === 'boolean' ? isYes(value) : value;
  if (type !== 'string') return value;
  note('Read as text, as it is spelt. Put it in quotes: other tools take it for a number.');
  return spelling;
};

/** kubectl reads YAML 1.1, in which `on` and `no` are booleans and `0644` is octal. */
export const manifestScalars: ScalarRules = (node, _schema, note) => {
  const { value, spelling } = node;
  warnOfRounding(node, note);
  if (spelling === undefined) return value;
  const read =
    typeof value === 'string'
      ? isYes(value)
      : /^0[0-7]+$/.test(spelling)
        ? Number.parseInt(spelling, 8)
        : value;
  if (read !== value || /^\d+\.\d*[1-9]0+$/.test(spelling))
    note(`kubectl reads this as ${read}. Put it in quotes if it is text.`);
  return read;
};

/** In such a field, `""` can only be Terraform's way to leave it out. */
function refusesBlank(schema: Schema = {}): boolean {
  const { enum: options, minLength = 0, pattern } = { ...schema['x-advice'], ...schema };
  if (options) return !options.includes('');
  return minLength > 0 || (pattern !== undefined && !new RegExp(pattern).test(''));
}

/** Terraform converts between strings, numbers and booleans as a field needs, and its providers ignore case. */
export function programScalars(unsetNumber: number | undefined): ScalarRules {
  return ({ value, spelling }, schema, note) => {
    const type = schema && typeOf(schema);
    if (value === null) return undefined;
    if (type === 'integer' || type === 'number') {
      const number = typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
      return number === unsetNumber || number === '' ? undefined : number;
    }
    if (type === 'boolean' && (value === 'true' || value === 'false')) return value === 'true';
    if (type !== 'string') return value;
    if (spelling !== undefined) note(`Without quotes this is a number, and it arrives as "${value}".`);
    const text = String(value);
    if (text === '' && refusesBlank(schema)) return undefined;
    if (!schema?.enum || schema.enum.includes(text)) return text;
    return (
      schema.enum.find(
        (option) => typeof option === 'string' && option.toLowerCase() === text.toLowerCase(),
      ) ?? text
    );
  };
}
