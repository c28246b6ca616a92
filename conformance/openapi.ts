import { Ajv } from 'ajv';
import type { ProviderRequest } from '#core/api/writes.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import { childSchema, resolve } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { readUpstream } from './upstream.ts';

const JSON_BODY = '/content/application~1json/schema';

/** A vendor's OpenAPI file, to hold our requests, our schemas and our sandbox against. */
export function openApi(file: string) {
  const spec = JSON.parse(readUpstream(file));
  const ajv = new Ajv({ strict: false, allErrors: true, validateFormats: false, logger: false });
  const followed = (value) => (value?.$ref ? followed(getAt(spec, value.$ref.slice(1))) : value);

  /** `path` may be a real one or the specification's own template. A fixed segment beats a parameter. */
  function templateOf(method: string, path: string): string | undefined {
    const parameters = (template: string) => template.split('{').length;
    return Object.keys(spec.paths)
      .filter((known) => new RegExp(`^${known.replaceAll(/\{.*?\}/g, '[^/]+')}$`).test(path))
      .filter((known) => spec.paths[known][method.toLowerCase()])
      .toSorted((a, b) => parameters(a) - parameters(b))[0];
  }

  function operationAt(method: string, path: string) {
    const template = templateOf(method, path);
    if (!template) throw new Error(`${file} has no operation ${method} ${path}.`);
    const operation = spec.paths[template][method.toLowerCase()];
    const declared = [...(spec.paths[template].parameters ?? []), ...(operation.parameters ?? [])];
    return { ...operation, parameters: declared.map(followed) };
  }

  const bodySchema = (method: string, path: string) =>
    getAt(followed(operationAt(method, path).requestBody), JSON_BODY) as Schema | undefined;

  /** A copy without `$ref`s, so that only the part in use has to be a schema that Ajv accepts. */
  function inlined(node: Json): Json {
    if (Array.isArray(node)) return node.map(inlined);
    if (!isObject(node)) return node;
    const kept = Object.entries(followed(node) as JsonObject).filter(
      ([key, value]) => !(key === 'nullable' && typeof value === 'boolean' && !followed(node).type),
    );
    // OpenAPI 3.0 marks `minimum` as exclusive, where Ajv wants the bound itself.
    return Object.fromEntries(
      kept.map(([key, value]) => [
        key,
        key === 'exclusiveMinimum' && value === true ? followed(node).minimum : inlined(value),
      ]),
    );
  }

  function faultsAgainst(schema: Schema, value: Json | undefined): string[] {
    const validate = ajv.compile(inlined(schema as Json) as JsonObject);
    validate(value);
    const faults = (validate.errors ?? []).map(({ instancePath, message }) => `${instancePath} ${message}`);
    return [...faults, ...undeclared(schema, value, '').map((pointer) => `${pointer} is not declared`)];
  }

  /** OpenAPI allows any further property by default, which would let a misspelt one pass. */
  function undeclared(schema: Schema, value: Json | undefined, at: Pointer): Pointer[] {
    if (!Array.isArray(value) && !isObject(value)) return [];
    const isFree = childrenOf(schema).length === 0;
    return Object.entries(isFree ? {} : value).flatMap(([key, item]) => {
      const child = childSchema(spec, schema, key);
      return child ? undeclared(child, item, childPointer(at, key)) : [childPointer(at, key)];
    });
  }

  /** `*` stands for a list's items or a map's values. */
  function childrenOf(schema: Schema): [string, Schema][] {
    const { properties = {}, items, additionalProperties, oneOf = [], anyOf = [] } = resolve(spec, schema);
    const each = items ?? (isObject(additionalProperties) ? (additionalProperties as Schema) : undefined);
    return [
      ...Object.entries(properties),
      ...(each ? [['*', each] as [string, Schema]] : []),
      ...[...oneOf, ...anyOf].flatMap(childrenOf),
    ];
  }

  /** Each writable field of the specification beside ours. Nothing is listed beneath one that we lack. */
  function pairs(theirs: Schema, root: Schema, ours = root, at = ''): Pair[] {
    return childrenOf(theirs).flatMap(([key, child]) => {
      const pair = {
        pointer: childPointer(at, key),
        theirs: resolve(spec, child),
        ours: childSchema(root, ours, key === '*' ? '0' : key),
      };
      if (pair.theirs.readOnly) return [];
      return [pair, ...(pair.ours ? pairs(child, root, pair.ours, pair.pointer) : [])];
    });
  }

  return {
    bodySchema,
    pairs,
    has: (method: string, path: string) => templateOf(method, path) !== undefined,

    /** What is wrong with a request: its query and its body. An unknown route throws. */
    faults({ method, url, body }: ProviderRequest): string[] {
      const { pathname, searchParams } = new URL(url);
      const known = operationAt(method, pathname).parameters.map(({ name }) => name);
      const unknown = [...searchParams.keys()].filter((name) => !known.includes(name));
      const schema = bodySchema(method, pathname);
      const unexpected = body === undefined ? [] : ['a body is not declared'];
      return [
        ...unknown.map((name) => `?${name} is not declared`),
        ...(schema ? faultsAgainst(schema, body) : unexpected),
      ];
    },

    /** What is wrong with a successful reply to a request. */
    replyFaults({ method, url }: ProviderRequest, reply: Json): string[] {
      const { responses } = operationAt(method, new URL(url).pathname);
      return faultsAgainst(getAt(followed(responses['200']), JSON_BODY) as Schema, reply);
    },

    /** The writable fields of `theirs` that have no place in `ours`. */
    unplaced: (theirs: Schema, ours: Schema): Pointer[] => [
      ...new Set(pairs(theirs, ours).flatMap((pair) => (pair.ours ? [] : [pair.pointer]))),
    ],
  };
}

interface Pair {
  pointer: Pointer;
  theirs: Schema;
  ours: Schema | undefined;
}
