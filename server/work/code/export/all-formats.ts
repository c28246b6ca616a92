import { NO_PARENT, type Place } from '#core/address.ts';
import type { ExportedFile } from '#core/api/code.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, parentPointer, type Pointer } from '#core/pointer.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { counterpartPointer } from '#core/validation/hidden.ts';
import type { Stored } from '#providers/provider.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { mapInSlices } from '#server/base/in-slices.ts';
import { checkShape } from '#server/base/size-limits.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { formatsOf } from '../kinds.ts';
import { exportFile } from './file.ts';

/** A document in every format that its kind has, with variables in place of its hidden values. */
export async function exportAll(
  connections: Connections,
  place: Place,
  document: JsonObject,
  stored?: Stored,
): Promise<{ items: Redacted<ExportedFile>[] }> {
  // What a provider holds has not passed the limits on a body.
  if (document === stored?.document) checkShape(document, 'A definition to export');
  const { schema, namePath } = await (await connections.kind(place)).describe();
  const mapping = connections.get(place.connection).provider.code?.[place.kind];

  // A hidden value that a draft leaves out is kept, so the code needs it too.
  const { document: base, hidden } = redactDocument(schema, stored?.document ?? {}, 'sensitive');
  const isKept = (path: Pointer): boolean =>
    getAt(document, path) === undefined && getAt(document, parentPointer(path)) !== undefined;
  const leftOut = [...Object.keys(hidden).filter((path) => hidden[path]), ...(stored?.unreturned ?? [])]
    .flatMap((path) => counterpartPointer(schema, base, path, document) ?? [])
    .filter(isKept);

  const name = getAt(document, namePath);
  const resource = {
    schema,
    mapping,
    name: typeof name === 'string' ? name : '',
    document,
    leftOut,
    parent: place.parent === NO_PARENT ? undefined : place.parent,
    id: stored?.id,
  };
  const items = await mapInSlices(formatsOf(mapping), (format) =>
    holdsNoSecret(exportFile(resource, format)),
  );
  return { items };
}
