import type { PastVersion } from '#core/api/history.ts';
import type { Hint } from '#core/api/kinds.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { isIndex, keysOf, type Pointer } from '#core/pointer.ts';
import { childNode, isHidden, nodesAlong, type SchemaNode, type Secrecy } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenTexts, redactDocument } from '#core/redaction/documents.ts';
import type { Connection, Stored } from '#providers/provider.ts';
import { holdsNoSecret, type Redacted } from './redacted.ts';
import { redactStrings, withoutCopies } from './values.ts';

/** What a connection knows of secrets that are in no document. */
export interface ConnectionSecrets {
  adapter: Pick<Connection, 'credentials'>;
  /** Secrets that people have lately sent through it, in case the provider repeats one. In memory only. */
  typedSecrets: Set<string>;
}

/** What must be redacted from whatever this connection's provider says. */
export function secretsIn({ adapter, typedSecrets }: ConnectionSecrets): string[] {
  return [...adapter.credentials(), ...typedSecrets];
}

export interface RedactedFields extends Omit<Stored, 'unreturned' | 'uses' | 'aliases'> {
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
export function redactResource(
  schema: Schema,
  stored: Stored,
  level: Secrecy,
  connection: ConnectionSecrets,
): Redacted<RedactedFields> {
  const {
    unreturned = [],
    status,
    facts,
    notices,
    denied,
    owner,
    uses: _uses,
    aliases: _aliases,
    ...rest
  } = stored;
  const { document, hidden } = redactDocument(
    schema,
    withoutCopies(schema, stored.document, connection.typedSecrets),
    level,
  );
  const paths = Object.keys(hidden);
  const texts = hiddenTexts(schema, stored.document, level);

  // A status can hold an old value of a hidden field, which a search by value would miss. So it is removed by key.
  const names = [...paths, ...unreturned].flatMap(
    (path) => keysOf(path).findLast((key) => !isIndex(key)) ?? [],
  );
  const details = status.details && withoutKeys(status.details, new Set(names));
  const { state, ...reported } = { ...status, details };
  const said = redactStrings({ reported, facts, notices, denied, owner }, [
    ...texts,
    ...secretsIn(connection),
  ]);

  return holdsNoSecret({
    ...rest,
    document,
    secrets: { ...hidden, ...Object.fromEntries(unreturned.map((path) => [path, true])) },
    status: { state, ...said.reported },
    facts: said.facts,
    notices: said.notices,
    denied: said.denied,
    owner: said.owner,
  });
}

/** What history may keep of a document. */
export function versionOf(
  schema: Schema,
  source: Pick<Stored, 'document' | 'unreturned'>,
  typedSecrets: Iterable<string>,
): Redacted<PastVersion> {
  const { document, hidden } = redactDocument(
    schema,
    withoutCopies(schema, source.document, typedSecrets),
    'sensitive',
  );
  const set = Object.keys(hidden).filter((path) => hidden[path]);
  return holdsNoSecret({ document, omitted: [...new Set([...set, ...(source.unreturned ?? [])])] });
}

/** A parent's values are hints for its resources, and some are as private as the fields they stand in for. */
export function redactHints(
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
