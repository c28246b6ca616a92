import type { Hint } from '#core/api/kinds.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { isIndex, keysOf, type Pointer } from '#core/pointer.ts';
import { childNode, isHidden, nodesAlong, type SchemaNode, type Secrecy } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenTexts, hide } from '#core/secrets.ts';
import type { Stored } from '#providers/provider.ts';
import { secretsIn, type OpenConnection } from '../connections/connections.ts';
import { strikeAll } from '../strike-all.ts';
import { withoutCopies } from './copies.ts';

export interface Masked extends Omit<Stored, 'withheld'> {
  secrets: Record<Pointer, boolean>;
}

function withoutKeys(object: JsonObject, keys: Set<string>): JsonObject {
  const visit = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(visit);
    return isObject(value) ? withoutKeys(value, keys) : value;
  };
  const kept = Object.entries(object).filter(([key]) => !keys.has(key));
  return Object.fromEntries(kept.map(([key, value]) => [key, visit(value)]));
}

/** A resource without its hidden values, or any copy of them in what the provider says about it. */
export function mask(schema: Schema, stored: Stored, level: Secrecy, connection: OpenConnection): Masked {
  const { withheld = [], status, facts, notices, denied, ...rest } = stored;
  const { document, hidden } = hide(
    schema,
    withoutCopies(schema, stored.document, connection.typedSecrets),
    level,
  );
  const paths = Object.keys(hidden);
  const texts = hiddenTexts(schema, stored.document, level);

  // A status can hold an earlier value of a hidden field, which no comparison would find: it goes by its name.
  const names = [...paths, ...withheld].flatMap(
    (path) => keysOf(path).findLast((key) => !isIndex(key)) ?? [],
  );
  const details = status.details && withoutKeys(status.details, new Set(names));
  const { state, ...reported } = { ...status, details };
  const said = strikeAll({ reported, facts, notices, denied }, [...texts, ...secretsIn(connection)]);

  return {
    ...rest,
    document,
    secrets: { ...hidden, ...Object.fromEntries(withheld.map((path) => [path, true])) },
    status: { state, ...said.reported },
    facts: said.facts,
    notices: said.notices,
    denied: said.denied,
  };
}

/** A parent's values are hints for its resources, and some are as private as the fields they stand in for. */
export function maskHints(
  schema: Schema,
  hints: Record<Pointer, Hint>,
  level: Secrecy,
): Record<Pointer, Hint> {
  const reveals = (node: SchemaNode, value: Json): boolean =>
    isHidden(node, level) ||
    (typeof value === 'object' &&
      Object.entries(value ?? {}).some(([key, item]) => reveals(childNode(node, key), item)));
  const isOpen = ([path, { value }]: [Pointer, Hint]): boolean =>
    !nodesAlong(schema, path).some((node) => reveals(node, node.path === path ? value : null));
  return Object.fromEntries(Object.entries(hints).filter(isOpen));
}
