import { z } from 'zod';
import { isError } from '#core/issue.ts';
import { isObject, own, type Json } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { childPointer, getAt, keysOf, toPointer, type Pointer } from '#core/pointer.ts';
import { textsIn } from '#core/redaction/documents.ts';
import { childNode, isHidden, nodeAt, nodesAlong, rootNode, type SchemaNode } from '#core/schema-node.ts';
import { resolve } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { compile } from '#core/validation/compile.ts';
import type { Fault } from '#core/validation/fault.ts';
import { allowedTypes } from '#core/validation/keywords.ts';
import type { MisshapenReply } from '#providers/kit/replies.ts';
import type { Stored } from '#providers/provider.ts';
import type { Difference } from './report.ts';

type Found = Omit<Difference, 'count'>;

const ANY = '*';
/** Words in camel or snake case, as APIs name their fields. Labels, hosts, ids and tokens do not look like this. */
const FIELD_NAME = /^(?=.{1,48}$)[a-z]+\d{0,2}(?:(?:[A-Z]{1,5}|_[a-z])[a-z]*\d{0,2}){0,6}$/;

function jsonTypeOf(value: Json | undefined): string {
  if (Array.isArray(value)) return 'array';
  return value === null ? 'null' : typeof value;
}

function declares({ root, schema }: SchemaNode, key: string): boolean {
  const branches = [...(schema?.anyOf ?? []), ...(schema?.oneOf ?? [])].map((each) => resolve(root, each));
  return [schema, ...branches].some((each) => own(each?.properties, key) !== undefined);
}

/** Only the keys that the schema itself names stay in it. */
function publicPath(schema: Schema, path: Pointer): Pointer {
  const nodes = nodesAlong(schema, path);
  return toPointer(keysOf(path).map((key, depth) => (declares(nodes[depth] ?? nodes[0], key) ? key : ANY)));
}

/** Nothing beneath an unknown field is looked at: it could be a map of anything. */
function unknownPaths(node: SchemaNode, value: Json): Pointer[] {
  const { schema } = node;
  if (!schema || typeof value !== 'object' || value === null) return [];
  const isOpen = schema.additionalProperties === true || schema['x-kubernetes-preserve-unknown-fields'];
  const isClosed = isObject(value) && schema.properties !== undefined && !isOpen;
  return Object.entries(value).flatMap(([key, item]) => {
    const child = childNode(node, key);
    if (child.schema) return unknownPaths(child, item);
    return isClosed ? [child.path] : [];
  });
}

/** An unknown field's name is the one word of a provider's that is printed, so it must not be anything else. */
function unknownField(schema: Schema, stored: Stored, path: Pointer, values: Set<string>): Found {
  const keys = keysOf(path);
  const [parent, key = ''] = [toPointer(keys.slice(0, -1)), keys.at(-1)];
  // Among keys such as `kubernetes.io/arch`, a further one is a label of the user's.
  const isAmongFields = Object.keys(nodeAt(schema, parent).schema?.properties ?? {}).every((name) =>
    /^\w+$/.test(name),
  );
  const isFieldName = isAmongFields && FIELD_NAME.test(key) && !values.has(key.toLowerCase());
  return {
    path: childPointer(publicPath(schema, parent), isFieldName ? key : ANY),
    problem: 'unknown-field',
    summary: `unknown field (${jsonTypeOf(getAt(stored.document, path))})`,
    details: `${stored.name}: ${path}`,
  };
}

function brokenRule(schema: Schema, { name, document }: Stored, { keyword, path }: Fault): Found {
  const value = getAt(document, path);
  const nodes = nodesAlong(schema, path);
  const place = { path: publicPath(schema, path), details: `${name}: ${path}` };
  if (keyword === 'required') return { ...place, problem: 'missing-field', summary: 'missing' };
  if (keyword === 'type') {
    const expected = allowedTypes(nodes.at(-1)?.schema ?? {}).join(' or ') || 'another type';
    return { ...place, problem: 'wrong-type', summary: `${jsonTypeOf(value)}, expected ${expected}` };
  }
  if (keyword !== 'enum')
    return { ...place, problem: 'breaks-rule', summary: `breaks our rule (${keyword})` };
  const isShown = typeof value !== 'object' && !nodes.some((node) => isHidden(node, 'sensitive'));
  const details = isShown ? `${place.details} is ${JSON.stringify(value)}` : place.details;
  return { ...place, problem: 'unknown-value', summary: 'a value that we do not list', details };
}

const keyOf = ({ path, summary }: Found): string => `${path}\n${summary}`;

function counted(found: Found[]): Difference[] {
  return [...groupBy(found, keyOf).values()]
    .map((same) => ({ ...same[0], count: same.length }))
    .toSorted((a, b) => a.path.localeCompare(b.path, 'en'));
}

export interface Comparison {
  /** Names and settings that no printed key may equal. The documents' own values are added. */
  values?: string[];
  /** The schema is the user's own, so not even its names are printed. */
  isPrivate?: boolean;
}

/** Where resources depart from their schema, grouped by path. Rules in CEL are not run. */
export function differencesIn(schema: Schema, sample: Stored[], comparison: Comparison = {}): Difference[] {
  const check = compile(schema, undefined);
  const texts = sample.flatMap(({ id, name, parent, document }) => [id, name, parent, ...textsIn(document)]);
  const values = new Set([...texts, ...(comparison.values ?? [])].map((text) => text.toLowerCase()));
  const unnamed = (found: Found): Found =>
    comparison.isPrivate ? { ...found, path: toPointer(keysOf(found.path).map(() => ANY)) } : found;

  const inResource = (stored: Stored): Found[] => {
    const faults = check(stored.document, undefined)
      // A list that we only advise is still our list.
      .filter((fault) => (isError(fault) || fault.keyword === 'enum') && fault.keyword !== 'unknown')
      .filter(({ path }) => !stored.unreturned?.includes(path));
    const found = [
      ...unknownPaths(rootNode(schema), stored.document).map((path) =>
        unknownField(schema, stored, path, values),
      ),
      ...faults.map((fault) => brokenRule(schema, stored, fault)),
    ];
    return [...groupBy(found.map(unnamed), keyOf).values()].map(([first]) => first);
  };
  return counted(sample.flatMap(inResource));
}

/** A union reports the faults of each of its forms. The first form is the usual one. */
function flattened(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const inner = issue.code === 'invalid_union' ? issue.errors[0] : undefined;
  if (!inner) return [issue];
  return inner.flatMap((each) => flattened({ ...each, path: [...issue.path, ...each.path] }));
}

/** Likewise, for a reply that the adapter could not read at all. */
export function differencesInReply({ shape, faults }: MisshapenReply): Difference[] {
  const schema = z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' }) as Schema;
  return counted(
    faults.flatMap(flattened).map((issue): Found => {
      const path = publicPath(schema, toPointer(issue.path.map(String)));
      // zod's message names only the two types, and a custom one is the adapter's own.
      if (issue.code === 'custom') return { path, problem: 'breaks-rule', summary: issue.message };
      if (issue.code !== 'invalid_type')
        return { path, problem: 'breaks-rule', summary: `breaks our rule (${issue.code})` };
      const received = /received (\w+)$/.exec(issue.message)?.[1] ?? 'another type';
      return received === 'undefined'
        ? { path, problem: 'missing-field', summary: 'missing' }
        : { path, problem: 'wrong-type', summary: `${received}, expected ${issue.expected}` };
    }),
  );
}
