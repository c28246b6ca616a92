import { z } from 'zod';
import { ExportedFile, ImportResult } from '#core/api/code.ts';
import { jsonObject, listOf } from '#core/api/common.ts';
import { isVarFile, MAX_FILE_BYTES, MAX_FILES } from '#core/code-files.ts';
import { exportAll } from '#server/work/code/export/all-formats.ts';
import type { Importer } from '#server/work/code/import/importer.ts';
import { withTargets } from '#server/work/code/targets.ts';
import { GatewayError, tooLarge } from '#server/base/gateway-error.ts';
import { route, type Route } from '../route.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import type { ReadSources } from '#server/work/read-sources.ts';

const CODE_PATH = '/api/v1/code';
const PLACE_PATH = `${CODE_PATH}/:connection/:kind/:parent` as const;

const content = { text: z.string() };
const encoded = { base64: z.string() };
const path = z
  .string()
  .max(500)
  .refine(
    (text) => text.split('/').every((name) => !['', '.', '..'].includes(name)),
    'must be a path within the folder, such as prod/main.tf',
  );

const folder = z
  .strictObject({
    files: z
      .array(z.union([z.strictObject({ path, ...content }), z.strictObject({ path, ...encoded })]))
      .min(1)
      .max(MAX_FILES),
    varFiles: z
      .array(path)
      .max(20)
      .default([])
      .describe("The .tfvars files among them to apply, as with Terraform's -var-file"),
  })
  .superRefine(({ files, varFiles }, context) => {
    const paths = new Set(files.map((file) => file.path));
    if (paths.size < files.length)
      context.addIssue({ code: 'custom', path: ['files'], message: 'must not have a path twice' });
    if (!varFiles.every((file) => paths.has(file) && isVarFile(file)))
      context.addIssue({
        code: 'custom',
        path: ['varFiles'],
        message: 'must name .tfvars files among the files',
      });
  });

const bytesOf = (file: { text: string } | { base64: string }): Uint8Array =>
  'text' in file ? Buffer.from(file.text) : Buffer.from(file.base64, 'base64');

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
    summary:
      'Read the definitions in a Terraform, Pulumi, YAML or JSON file, or in a folder of them. Nothing is run or written',
    access: 'signed-in',
    body: z.union([z.strictObject(content), z.strictObject(encoded), folder]),
    maxBodyBytes: MAX_FILE_BYTES + 3 * 2 ** 20,
    responses: { 200: ImportResult },
    async handle({ caller, body, http }) {
      if (importer.isBusy) {
        const detail = 'Other files are waiting to be read. Try again in a moment.';
        throw new GatewayError('rate-limited', detail, { retryAfterSeconds: 10 });
      }
      const upload =
        'files' in body
          ? { ...body, files: body.files.map((file) => ({ path: file.path, bytes: bytesOf(file) })) }
          : bytesOf(body);
      const read = await importer.read(upload, http.req.raw.signal);
      if ('refusal' in read) {
        const { file, line, message } = read.refusal;
        if ('tooLarge' in read) throw tooLarge(message);
        const place = file === undefined ? line && `Line ${line}` : `${file}${line ? `:${line}` : ''}`;
        const detail = place ? `${place}: ${message}` : message;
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
