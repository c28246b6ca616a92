import { snakeCase } from 'change-case';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, isIndex, keysOf, type Pointer } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { jsonText } from '#providers/kit/code/codecs.ts';
import {
  wirePath,
  type Attribute,
  type Block,
  type Blocks,
  type Body,
  type CodeMapping,
} from '#providers/kit/code/mapping.ts';
import { nameIn, type Dialect } from '../names.ts';

export interface Variable {
  name: string;
  /** The hidden field that it fills; absent for the cluster's id. */
  path?: Pointer;
}

/** One argument of a resource, named for its dialect and ready to print. */
export type Argument = { name: string } & (
  | {
      sort: 'value';
      value: Json;
      /** JSON text, best written with the language's encoder. */ isJsonText?: boolean;
    }
  | { sort: 'variable'; variable: Variable }
  | { sort: 'blocks'; blocks: Argument[][]; shape: 'object' | 'list' | 'list-attribute' }
);

export interface Resource {
  schema: Schema;
  mapping: CodeMapping;
  /** Without hidden values. */
  document: JsonObject;
  /** The hidden values that are set. */
  secrets: Set<Pointer>;
  parent: string | undefined;
}

/** A document as a resource's arguments, with a variable for each hidden value. Crossplane has no variables. */
export function argumentsOf(
  resource: Resource,
  dialect: Dialect,
): { list: Argument[]; variables: Variable[] } {
  const { schema, mapping, document, secrets, parent } = resource;
  const variables: Variable[] = [];
  const usesOfStem = new Map<string, number>();

  function variableFor(name: string, stem: string, path?: Pointer): Argument | undefined {
    if (dialect === 'crossplane') return undefined;
    const uses = (usesOfStem.get(stem) ?? 0) + 1;
    usesOfStem.set(stem, uses);
    const variable = { name: uses === 1 ? stem : `${stem}_${uses}`, path };
    variables.push(variable);
    return { name, sort: 'variable', variable };
  }

  function attribute(
    name: string,
    { codec, optional }: Attribute,
    wire: Json | undefined,
    pointer: Pointer,
  ): Argument | undefined {
    // A provider never returns a write-only value, yet the block that holds it cannot do without.
    if (secrets.has(pointer) || (schemaAt(schema, pointer)?.writeOnly && !optional)) {
      return variableFor(
        name,
        snakeCase(
          keysOf(pointer)
            .filter((key) => !isIndex(key))
            .join(' '),
        ),
        pointer,
      );
    }
    if (wire === undefined || wire === null) return undefined;
    const value = codec ? codec.toCode(wire) : wire;
    return value === undefined ? undefined : { name, sort: 'value', value, isJsonText: codec === jsonText };
  }

  function block(name: string, field: Block, wire: Json | undefined, pointer: Pointer): Argument | undefined {
    if (!isObject(wire) || (field.switch !== undefined && own(wire, field.switch) !== true)) return undefined;
    const inner = body(field.body, wire, pointer);
    if (inner.length === 0 && field.switch === undefined) return undefined;
    const isObjectShaped = dialect === 'pulumi' && field.pulumiList === undefined;
    return { name, sort: 'blocks', blocks: [inner], shape: isObjectShaped ? 'object' : 'list' };
  }

  function blocks(
    name: string,
    field: Blocks,
    wire: Json | undefined,
    pointer: Pointer,
  ): Argument | undefined {
    const { keyName } = field;
    if (!(keyName === undefined ? Array.isArray(wire) : isObject(wire))) return undefined;
    const items = Object.entries(wire ?? {}).map(([key, item]: [string, Json]): Argument[] => [
      ...(keyName === undefined
        ? []
        : [{ name: nameIn(dialect, keyName), sort: 'value', value: key } as const]),
      ...body(field.body, item, childPointer(pointer, key)),
    ]);
    if (items.length === 0 && dialect === 'terraform' && !field.asAttribute) return undefined;
    if (field.single && items.length > 0)
      return {
        name,
        sort: 'blocks',
        blocks: items.slice(0, 1),
        shape: dialect === 'pulumi' ? 'object' : 'list',
      };
    return { name, sort: 'blocks', blocks: items, shape: field.asAttribute ? 'list-attribute' : 'list' };
  }

  function body(fields: Body, object: Json, pointer: Pointer): Argument[] {
    return Object.entries(fields).flatMap(([key, field]) => {
      if (field.sort === 'ignored' || (dialect === 'crossplane' && field.crossplane === false)) return [];
      const path = wirePath(key, field);
      const [name, wire, here] = [nameIn(dialect, key, field), getAt(object, path), pointer + path];
      if (field.sort === 'attribute') return attribute(name, field, wire, here) ?? [];
      return (
        (field.sort === 'block' ? block(name, field, wire, here) : blocks(name, field, wire, here)) ?? []
      );
    });
  }

  function parentArgument(key: string): Argument | undefined {
    const name = nameIn(dialect, key);
    return parent === undefined ? variableFor(name, key) : { name, sort: 'value', value: parent };
  }

  const first = mapping.parentAttribute === undefined ? undefined : parentArgument(mapping.parentAttribute);
  return { list: [...(first ? [first] : []), ...body(mapping.body, document, '')], variables };
}

/** The arguments as plain data, less the variables. */
export function argumentsAsJson(list: Argument[]): JsonObject {
  const fields = list.flatMap((argument): [string, Json][] => {
    if (argument.sort === 'variable') return [];
    if (argument.sort === 'value') return [[argument.name, argument.value]];
    const objects = argument.blocks.map(argumentsAsJson);
    return [[argument.name, argument.shape === 'object' ? (objects[0] ?? {}) : objects]];
  });
  return Object.fromEntries(fields);
}
