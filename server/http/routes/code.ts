import { z } from 'zod';
import { ExportedFile, ImportResult } from '#core/api/code.ts';
import { jsonObject, listOf } from '#core/api/common.ts';
import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { exportAll } from '#server/work/code/export/all-formats.ts';
import type { Importer } from '#server/work/code/import/importer.ts';
import { withTargets } from '#server/work/code/targets.ts';
import { GatewayError, tooLarge } from '#server/base/gateway-error.ts';
import { route, type Route } from '../route.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import type { ReadSources } from '#server/work/reads/sources.ts';

const CODE_PATH = '/api/v1/code';
const PLACE_PATH = `${CODE_PATH}/:connection/:kind/:parent` as const;

export const codeRoutes = (sources: ReadSources, importer: Importer): Route[] => [
  route({
    method: 'POST',
    path: `${PLACE_PATH}/export`,
    summary:
      'Write a draft of a new resource in every format that its kind has. Nothing is written to the provider',
    access: 'browse',
    body: z.strictObject({ draft: jsonObject }),
    responses: { 200: listOf(ExportedFile) },
    handle: ({ params, body }) => exportAll(sources.connections, params, body.draft),
  }),
  route({
    method: 'POST',
    path: `${PLACE_PATH}/:id/export`,
    summary: 'Write a resource, or a draft of it, in every format that its kind has',
    access: 'read',
    body: z.strictObject({ draft: jsonObject.optional() }),
    responses: { 200: listOf(ExportedFile) },
    async handle({ params, body }) {
      const stored = await sources.estate.read(params);
      return exportAll(sources.connections, params, body.draft ?? stored.document, stored);
    },
  }),
  route({
    method: 'POST',
    path: `${CODE_PATH}/import`,
    summary: 'Read the definitions in a Terraform, Pulumi, YAML or JSON file. Nothing is run or written',
    access: 'signed-in',
    body: z.union([z.strictObject({ text: z.string() }), z.strictObject({ base64: z.string() })]),
    maxBodyBytes: MAX_FILE_BYTES + 3 * 2 ** 20,
    responses: { 200: ImportResult },
    async handle({ caller, body, http }) {
      if (importer.isBusy) {
        const detail = 'Other files are waiting to be read. Try again in a moment.';
        throw new GatewayError('rate-limited', detail, { retryAfterSeconds: 10 });
      }
      const bytes = 'text' in body ? Buffer.from(body.text) : Buffer.from(body.base64, 'base64');
      const read = await importer.read(bytes, http.req.raw.signal);
      if ('refusal' in read) {
        const { line, message } = read.refusal;
        if ('tooLarge' in read) throw tooLarge(message);
        const detail = line === undefined ? message : `Line ${line}: ${message}`;
        throw new GatewayError('invalid', detail, { issues: [read.refusal] });
      }
      // Whatever the file held, its sender knows already.
      return holdsNoSecret<ImportResult>({
        items: await withTargets(sources, caller, read.drafts),
        notes: read.notes,
      });
    },
  }),
];
