import { diff } from '#core/diff.ts';
import { verdictsOn } from '#core/impact/assess.ts';
import { consequencesOf } from '#core/impact/consequences.ts';
import { setAt } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Kind, Stored } from '../../provider.ts';

export const withEdits = (document, edits) =>
  Object.entries(edits).reduce((draft, [pointer, value]) => setAt(draft, pointer, value), document);

/** What a review would say of some edits, by the schema's annotations. */
export async function consequencesOfEdits(kind: Kind, current: Stored, edits, first = {}) {
  const { schema } = await kind.describe();
  const before = withEdits(current.document, first);
  const after = withEdits(before, edits);
  const causes = diff(schema, before, after).flatMap((change) =>
    verdictsOn(schema, change, { before, after }),
  );
  return consequencesOf(causes, {
    nodes: await kind.nodes?.(current),
    pace: await kind.pace?.(current, after),
  });
}

/** The fields that no impact covers, so that a review would call their effect unknown. */
export function fieldsWithoutImpact(schema: Schema, path = ''): string[] {
  if (schema['x-impact'] || schema['x-immutable']) return [];
  if (!schema.properties) return [path];
  return Object.entries(schema.properties).flatMap(([key, field]) =>
    fieldsWithoutImpact(field, `${path}/${key}`),
  );
}
