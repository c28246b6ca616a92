import { holdsEntries } from '#core/form/shape.ts';
import { equal, isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, setAt, type Pointer } from '#core/pointer.ts';
import { schemaAt, schemasAlong } from '#core/schema/resolve.ts';
import {
  wirePath,
  type Attribute,
  type Block,
  type Blocks,
  type Body,
  type FieldMapping,
} from '#providers/kit/code/mapping.ts';
import type { CodeKind } from '../kinds.ts';
import { nameIn, quote, type Dialect } from '../names.ts';
import { textOf, withoutKeys, type Node, type ObjectNode } from '../tree.ts';
import { programScalars, Reading } from './reading.ts';

const META_ARGUMENTS: Record<string, string> = {
  depends_on: 'only Terraform acts on it',
  lifecycle: 'only Terraform acts on it',
  provider: 'only Terraform acts on it',
  timeouts: 'only Terraform acts on it',
};

const PAIR_NAMES = [
  ['key', 'value'],
  ['tagKey', 'tagValue'],
] as const;

type FieldsByName = Map<string, [name: string, field: FieldMapping]>;

/** Remembered, since every block of a long list asks again. */
const indexes = new WeakMap<Body, Partial<Record<Dialect, FieldsByName>>>();

function entriesByName(body: Body, dialect: Dialect): FieldsByName {
  const byDialect = indexes.get(body) ?? {};
  indexes.set(body, byDialect);
  return (byDialect[dialect] ??= new Map(
    Object.entries(body).flatMap(([name, field]) =>
      [nameIn(dialect, name, field), nameIn(dialect, field.alias ?? name)].map(
        (spelt): [string, [string, FieldMapping]] => [spelt, [name, field]],
      ),
    ),
  ));
}

/** Reads a resource's arguments into a wire document, by a kind's mapping. */
class ArgumentReader {
  readonly #reading: Reading;
  readonly #dialect: Dialect;

  constructor(reading: Reading, dialect: Dialect) {
    this.#reading = reading;
    this.#dialect = dialect;
  }

  /** `object`, which lies at `pointer`, with the block's entries added. */
  body(body: Body, node: ObjectNode, pointer: Pointer, object: JsonObject): JsonObject {
    const known = entriesByName(body, this.#dialect);
    for (const gap of node.gaps) this.#reading.needsValue(pointer, gap, false);
    let filled = object;
    for (const [spelt, child] of node.entries) {
      const [name, field] = known.get(spelt) ?? [];
      const isNull = child.kind === 'scalar' && child.value === null;
      if (name === undefined || !field || field.sort === 'ignored') {
        // A state lists every block that the resource could have.
        if (isNull || (field && child.kind === 'list' && child.items.length === 0)) continue;
        const reason = field?.sort === 'ignored' ? field.reason : own(META_ARGUMENTS, spelt);
        // An item replaces the live one whole, so the field that this may stand for would be erased.
        if (reason === undefined && this.#isInEntry(pointer)) this.#reading.unread.add(pointer);
        this.#reading.note(
          pointer,
          child.line,
          `${quote(spelt)} is left out: ${reason ?? 'it is not a known attribute here'}.`,
        );
        continue;
      }
      const path = wirePath(name, field);
      this.#reading.locate(pointer + path, child.line);
      const earlier = getAt(filled, path);
      const value = isNull ? undefined : this.#field(field, child, pointer + path, earlier);
      if (field.sort === 'attribute' && earlier !== undefined && !equal(earlier, value ?? earlier)) {
        const message = `${quote(spelt)} is left out: an earlier attribute gives this field another value.`;
        this.#reading.note(pointer + path, child.line, message, 'error');
        continue;
      }
      if (value !== undefined) filled = setAt(filled, path, value);
      else if (field.sort === 'attribute' && child.kind === 'scalar')
        this.#reading.unset.push(pointer + path);
    }
    return filled;
  }

  #isInEntry(pointer: Pointer): boolean {
    return schemasAlong(this.#reading.root, pointer).some((schema) => schema && holdsEntries(schema));
  }

  #field(
    field: Attribute | Block | Blocks,
    node: Node,
    pointer: Pointer,
    soFar: Json | undefined,
  ): Json | undefined {
    if (field.sort === 'attribute') return this.#attribute(field, node, pointer);
    const objects = blocksIn(this.#reading, node, pointer);
    if (!objects) return undefined;
    if (field.sort === 'blocks') return this.#blocks(field, objects, pointer);

    const [first, second] = objects;
    if (!first) return undefined;
    if (second)
      this.#reading.note(
        pointer,
        second.line,
        `Only one such block is allowed, so only the first is read.`,
        'error',
      );
    const start = {
      ...(isObject(soFar) && soFar),
      ...(field.switch !== undefined && { [field.switch]: true }),
    };
    const filled = this.body(field.body, first, pointer, start);
    return Object.keys(filled).length > 0 || first.entries.size === 0 ? filled : undefined;
  }

  #blocks({ body, keyName }: Blocks, objects: ObjectNode[], pointer: Pointer): Json {
    const read = (key: string | number, node: ObjectNode): JsonObject => {
      this.#reading.locate(childPointer(pointer, key), node.line);
      return this.body(body, node, childPointer(pointer, key), {});
    };
    if (keyName === undefined) return objects.map((node, index) => read(index, node));

    const name = nameIn(this.#dialect, keyName);
    const byKey = new Map<string, JsonObject>();
    for (const node of objects) {
      const key = textOf(node.entries.get(name));
      if (key === undefined) {
        this.#reading.unread.add(pointer);
        this.#reading.note(
          pointer,
          node.line,
          `Needs a value for ${name}: the block is left out without it.`,
        );
      } else if (byKey.has(key))
        this.#reading.note(pointer, node.line, `Left out: an earlier block has the same ${name}.`, 'error');
      else byKey.set(key, read(key, withoutKeys(node, [name])));
    }
    return Object.fromEntries(byKey);
  }

  #attribute({ codec }: Attribute, node: Node, pointer: Pointer): Json | undefined {
    const { unread } = this.#reading;
    const unreadBefore = unread.size;
    const value = this.#reading.value(
      node,
      codec ? undefined : schemaAt(this.#reading.root, pointer),
      pointer,
    );
    // A codec changes the shape, so the paths of unread parts mean nothing in its result.
    if (codec && unread.size > unreadBefore) unread.add(pointer);
    if (codec) return value === undefined ? undefined : codec.fromCode(value);
    const keys = isObject(value) ? Object.keys(value) : [];
    const pair = PAIR_NAMES.find((names) => keys.length === 2 && names.every((name) => keys.includes(name)));
    if (pair) {
      const [key, content] = pair.map((name) => JSON.stringify(getAt(value, `/${name}`)));
      this.#reading.note(
        pointer,
        node.line,
        `These are two entries, named "${pair[0]}" and "${pair[1]}". Was one meant, ${key} = ${content}?`,
      );
    }
    return value;
  }
}

/** A block is a list in Terraform and either a list or an object in Pulumi; both are taken everywhere. */
function blocksIn(reading: Reading, node: Node, pointer: Pointer): ObjectNode[] | undefined {
  const known = reading.known(node.kind === 'list' ? node.items : [node], pointer);
  if (!known || known.every((item) => item.kind === 'object')) return known;
  reading.unread.add(pointer);
  reading.note(
    pointer,
    node.line,
    'Left out: expected a block here, with attributes between braces.',
    'error',
  );
  return undefined;
}

export interface ReadArguments {
  document: JsonObject;
  parent?: string;
  reading: Reading;
}

export function readArguments(
  { schema, mapping }: Pick<CodeKind, 'schema' | 'mapping'>,
  dialect: Dialect,
  node: Node,
  line: number,
): ReadArguments {
  const reading = new Reading(schema, programScalars(mapping.unsetNumber), line);
  const [given] = blocksIn(reading, node, '') ?? [];
  if (!given) return { document: {}, reading };

  const parentName = nameIn(dialect, mapping.parentAttribute ?? '');
  const parent = given.entries.get(parentName);
  if (parent?.kind === 'unknown') {
    const message = `Needs a value in place of ${parent.source}, which names the cluster.`;
    reading.notes.push({ path: '', line: parent.line, message, severity: 'warning', isAboutParent: true });
  }
  const document = new ArgumentReader(reading, dialect).body(
    mapping.body,
    withoutKeys(given, [parentName]),
    '',
    {},
  );
  return { document, parent: textOf(parent), reading };
}
