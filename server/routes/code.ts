import { z } from 'zod';
import { NO_PARENT, type Place } from '#core/address.ts';
import {
  MAX_FILE_BYTES,
  type ExportedFile,
  type ImportedDefinition,
  type ImportResult,
  type Note,
} from '#core/api/code.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, parentPointer, setAt, type Pointer } from '#core/pointer.ts';
import { hide } from '#core/secrets.ts';
import { counterpartPointer } from '#core/validation/hidden.ts';
import { portable } from '#providers/kubernetes/code/manifest.ts';
import type { Stored } from '#providers/provider.ts';
import { providers } from '#providers/registry.ts';
import { exportFile } from '../code/export/file.ts';
import type { Definition } from '../code/import/definition.ts';
import { importFile, nameOf, noteOf } from '../code/import/file.ts';
import { codeKindsOf, formatsOf } from '../code/kinds.ts';
import { targetsOf } from '../code/targets.ts';
import { InputError } from '../code/tree.ts';
import { ProblemError } from '../http/problem.ts';
import { jsonObject, route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';

const CODE_PATH = '/api/v1/code';
const PLACE_PATH = `${CODE_PATH}/:connection/:kind/:parent` as const;

async function exportAll(
  { connections }: Services,
  place: Place,
  document: JsonObject,
  stored?: Stored,
): Promise<{ items: ExportedFile[] }> {
  const { schema, namePath } = await (await connections.kind(place)).describe();
  const mapping = connections.get(place.connection).provider.code?.[place.kind];

  // A hidden value that a draft leaves out is kept, so the code needs it too.
  const { document: base, hidden } = hide(schema, stored?.document ?? {}, 'sensitive');
  const isKept = (path: Pointer): boolean =>
    getAt(document, path) === undefined && getAt(document, parentPointer(path)) !== undefined;
  const withheld = [...Object.keys(hidden).filter((path) => hidden[path]), ...(stored?.withheld ?? [])]
    .flatMap((path) => counterpartPointer(schema, base, path, document) ?? [])
    .filter(isKept);

  const name = getAt(document, namePath);
  const resource = {
    schema,
    mapping,
    name: typeof name === 'string' ? name : '',
    document,
    withheld,
    parent: place.parent === NO_PARENT ? undefined : place.parent,
    id: stored?.id,
  };
  return { items: formatsOf(mapping).map((format) => exportFile(resource, format)) };
}

/** A secret in the file stops here: it would otherwise come back in the reply and be kept by the browser. */
function asDraft({
  kind,
  document,
  reading,
}: Definition): Pick<ImportedDefinition, 'kindTitle' | 'document' | 'notes'> {
  const located = (note: Note): Note => ({ ...note, line: reading.lineOf(note.path) });
  if (!kind) {
    const manifest = portable(document);
    return {
      kindTitle: typeof document.kind === 'string' ? document.kind : 'Manifest',
      // The namespace is the definition's `parent`, and may be changed on the way in.
      document: setAt(manifest.document, '/metadata/namespace', undefined),
      notes: [...reading.notes, ...manifest.notes.map(located)],
    };
  }
  const { document: visible, hidden } = hide(kind.schema, document, 'secrets');
  const message = 'A secret is not taken from a file. Enter it here.';
  const secrets = Object.keys(hidden).filter((path) => hidden[path]);
  return {
    kindTitle: kind.title,
    document: visible,
    notes: [...reading.notes, ...secrets.map((path) => located({ path, message, severity: 'warning' }))],
  };
}

export const codeRoutes: Route[] = [
  route({
    method: 'POST',
    path: `${PLACE_PATH}/export`,
    summary:
      'Write a draft of a new resource in every format that its kind has. Nothing is written to the provider',
    access: 'browse',
    body: z.strictObject({ draft: jsonObject }),
    responses: { 200: '{items: [{format, fileName, text, notes}]}' },
    handle: ({ services, params, body }) => exportAll(services, params, body.draft),
  }),
  route({
    method: 'POST',
    path: `${PLACE_PATH}/:id/export`,
    summary: 'Write a resource, or a draft of it, in every format that its kind has',
    access: 'read',
    body: z.strictObject({ draft: jsonObject.optional() }),
    responses: { 200: '{items: [{format, fileName, text, notes}]}' },
    async handle({ services, params, body }) {
      const stored = await services.estate.read(params);
      return exportAll(services, params, body.draft ?? stored.document, stored);
    },
  }),
  route({
    method: 'POST',
    path: `${CODE_PATH}/import`,
    summary: 'Read the definitions in a Terraform, Pulumi, YAML or JSON file. Nothing is run or written',
    access: 'signed-in',
    body: z.union([z.strictObject({ text: z.string() }), z.strictObject({ base64: z.string() })]),
    maxBodyBytes: MAX_FILE_BYTES + 3 * 2 ** 20,
    responses: { 200: '{items, notes}' },
    async handle({ services, caller, body }): Promise<ImportResult> {
      const bytes = 'text' in body ? Buffer.from(body.text) : Buffer.from(body.base64, 'base64');
      const { definitions, notes } = await importFile(bytes, codeKindsOf(providers)).catch(
        (error: unknown) => {
          if (!(error instanceof InputError)) throw error;
          const detail = error.line === undefined ? error.message : `Line ${error.line}: ${error.message}`;
          throw new ProblemError(422, 'invalid', detail, { issues: [noteOf(error)] });
        },
      );
      const items = definitions.map(async (definition): Promise<ImportedDefinition> => {
        const {
          format,
          line,
          parent,
          id,
          reading: { unset },
        } = definition;
        const targets = await targetsOf(services, caller, definition);
        return { name: nameOf(definition), format, line, parent, id, unset, ...asDraft(definition), targets };
      });
      return { items: await Promise.all(items), notes };
    },
  }),
];
