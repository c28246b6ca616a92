import type { Note } from '#core/api/code.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, isWithin, type Pointer } from '#core/pointer.ts';
import { childSchema, resolve } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import type { Reading } from './import/reading.ts';

/** A provider's document may have fields newer than our schema, but in a file they are more often misspelt. */
function unknownBeneath(root: Schema, schema: Schema | undefined, value: Json, path: Pointer): Issue[] {
  if (!schema) return [{ path, message: 'Not a known field. It is kept as it is.', severity: 'warning' }];
  const describesChildren = Array.isArray(value)
    ? schema.items
    : isObject(value) && schema.properties && schema.additionalProperties === undefined;
  if (!describesChildren) return [];
  return Object.entries(value ?? {}).flatMap(([key, child]: [string, Json]) =>
    unknownBeneath(root, childSchema(root, schema, key), child, childPointer(path, key)),
  );
}

export const unknownFields = (schema: Schema, document: JsonObject): Issue[] =>
  unknownBeneath(schema, resolve(schema, schema), document, '');

/** The notes from reading a definition and the rules that it breaks, each with its line. */
export function check(schema: Schema, document: JsonObject, reading: Reading, base?: JsonObject): Note[] {
  const { unresolved } = reading;
  // A value that the file computes is, like a kept secret, set although we cannot see it.
  const secrets = {
    ...(base && redactDocument(schema, base, 'sensitive').hidden),
    ...Object.fromEntries(unresolved.map((path) => [path, true])),
  };
  const isAboutUnresolved = ({ path, deferred }: Issue): boolean =>
    unresolved.some(
      (gap) =>
        isWithin(path, gap) ||
        (isWithin(gap, path) && (deferred === true || getAt(document, path) === undefined)),
    );
  const issues = [
    ...createValidator(schema, celRules)(document, { base, secrets, verbatim: true }).filter(
      (issue) => !isAboutUnresolved(issue),
    ),
    ...(schema['x-dialect'] ? [] : unknownFields(schema, document)),
  ];
  const located = issues.map((issue) => ({
    ...issue,
    ...(issue.deferred && { message: 'A rule here was not checked: only the provider can evaluate it.' }),
    line: reading.lineOf(issue.path),
  }));
  return [...reading.notes, ...located];
}
