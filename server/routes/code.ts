import { z } from 'zod';
import { NO_PARENT, type Place } from '#core/address.ts';
import { MAX_FILE_BYTES, type ExportedFile, type ImportResult } from '#core/api/code.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, parentPointer, type Pointer } from '#core/pointer.ts';
import { hide } from '#core/secrets.ts';
import { counterpartPointer } from '#core/validation/hidden.ts';
import type { Stored } from '#providers/provider.ts';
import { exportFile } from '../code/export/file.ts';
import { formatsOf } from '../code/kinds.ts';
import { withTargets } from '../code/targets.ts';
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
    async handle({ services, caller, body, http }): Promise<ImportResult> {
      if (services.importer.isBusy) {
        const detail = 'Other files are waiting to be read. Try again in a moment.';
        throw new ProblemError(429, 'rate-limited', detail, { retryAfterSeconds: 10 });
      }
      const bytes = 'text' in body ? Buffer.from(body.text) : Buffer.from(body.base64, 'base64');
      const read = await services.importer.read(bytes, http.req.raw.signal);
      if ('refusal' in read) {
        const { line, message } = read.refusal;
        const detail = line === undefined ? message : `Line ${line}: ${message}`;
        throw new ProblemError(422, 'invalid', detail, { issues: [read.refusal] });
      }
      return { items: await withTargets(services, caller, read.drafts), notes: read.notes };
    },
  }),
];
