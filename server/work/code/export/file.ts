import { kebabCase } from 'change-case';
import { Document, visit } from 'yaml';
import type { ExportedFile, Format } from '#core/api/code.ts';
import { FORMAT_TITLES } from '#core/code-files.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import { childSchema, resolve } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import type { CodeMapping } from '#providers/kit/code/mapping.ts';
import { readArguments } from '../import/attributes.ts';
import { fieldName, type Dialect } from '../names.ts';
import { fromJson } from '../tree.ts';
import { leftOutComment } from '../left-out.ts';
import { argumentsAsJson, argumentsOf, type Variable } from './arguments.ts';
import { lossesBetween } from './losses.ts';
import { pulumiText } from './pulumi.ts';
import { terraformText } from './terraform.ts';

export interface Exportable {
  schema: Schema;
  /** Without one there is only YAML and JSON. */
  mapping?: CodeMapping;
  name: string;
  document: JsonObject;
  /** Hidden values that are set although `document` does not hold them. */
  leftOut?: Pointer[];
  parent?: string;
  /** Set for a resource that exists, which Terraform can then adopt. */
  id?: string;
}

/** A note, and for what a reader of the file would miss, a comment in it. */
interface ExportNote extends Issue {
  comment?: string;
}

const remark = (path: Pointer, message: string, comment?: string): ExportNote => ({
  path,
  message,
  severity: 'warning',
  comment,
});

const hiddenRemark = (path: Pointer): ExportNote =>
  remark(path, 'May hold a secret, so left out.', leftOutComment(path));

/** Declared fields in the schema's order, then the others by name. */
function ordered(root: Schema, schema: Schema | undefined, value: Json): Json {
  if (Array.isArray(value)) return value.map((item) => ordered(root, childSchema(root, schema, '0'), item));
  if (!isObject(value) || !(schema?.properties ?? schema?.additionalProperties)) return value;
  const keys = new Set([...Object.keys(schema.properties ?? {}), ...Object.keys(value).toSorted()]);
  return Object.fromEntries(
    [...keys]
      .filter((key) => Object.hasOwn(value, key))
      .map((key) => [key, ordered(root, childSchema(root, schema, key), own(value, key) ?? null)]),
  );
}

const commentsOf = (remarks: ExportNote[]): string[] => remarks.flatMap(({ comment }) => comment ?? []);

/** Text that a block scalar keeps as it is. One can lose blanks at the start and the end. */
const isPlainLines = (text: string): boolean => !/^\s|[ \t]$|\s\n$|[^\t\n -~]/.test(text);

function yamlText(value: Json, remarks: ExportNote[]): string {
  // Kubernetes tools read YAML 1.1, where an unquoted `on` is a boolean.
  const document = new Document(value, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  visit(document, {
    Scalar(place, node) {
      if (typeof node.value !== 'string' || !/[\n\u00a0]/.test(node.value)) return;
      node.type = place !== 'key' && isPlainLines(node.value) ? 'BLOCK_LITERAL' : 'QUOTE_DOUBLE';
    },
  });
  const comments = commentsOf(remarks).map((comment) => `# ${comment}\n`);
  return comments.join('') + document.toString({ doubleQuotedAsJSON: true, lineWidth: 0 });
}

const slug = (name: string): string =>
  kebabCase(name.replaceAll(/[^a-z\d]+/gi, ' '))
    .slice(0, 63)
    .replace(/-$/, '') || 'unnamed';

function programRemarks(
  dialect: Dialect,
  original: JsonObject,
  reread: JsonObject,
  secrets: Set<Pointer>,
  variables: Variable[],
): ExportNote[] {
  const title = FORMAT_TITLES[dialect];
  const madeVariables = new Set(variables.map(({ path }) => path));
  const lost = lossesBetween(original, reread).map(({ path, how }) => {
    if (how === 'blank') return remark(path, 'Empty or switched off, so left out.');
    if (how === 'changed') return remark(path, `Spelt differently in ${title}.`);
    return remark(
      path,
      `Left out: more than ${title} can express.`,
      `${title} cannot express ${fieldName(path)}`,
    );
  });
  return [
    ...lost,
    ...variables.map(({ name, path }) =>
      path === undefined
        ? remark('', `The cluster is not known, so it is the variable ${name}.`)
        : remark(path, 'May hold a secret, so made a variable. Give a value when you apply.'),
    ),
    ...[...secrets].filter((secret) => !madeVariables.has(secret)).map(hiddenRemark),
  ];
}

function program(
  resource: Exportable,
  mapping: CodeMapping,
  dialect: Dialect,
  secrets: Set<Pointer>,
): { text: string; remarks: ExportNote[] } {
  const { schema, name, document, parent, id } = resource;
  const { list, variables } = argumentsOf({ schema, mapping, document, secrets, parent }, dialect);
  // Whatever does not come back is named, so no gap in a mapping can lose a field in silence.
  const reread = readArguments({ schema, mapping }, dialect, fromJson(argumentsAsJson(list)), 0).document;
  const remarks = programRemarks(dialect, document, reread, secrets, variables);
  const printable = { name, list, variables, comments: commentsOf(remarks) };

  if (dialect === 'pulumi' && mapping.pulumi) return { text: pulumiText(mapping.pulumi, printable), remarks };
  if (dialect === 'crossplane') {
    if (parent === undefined)
      remarks.push(remark('', 'The cluster is not known. Add its id under forProvider.'));
    const manifest = {
      ...mapping.crossplane,
      metadata: { name: slug(name) },
      spec: { forProvider: argumentsAsJson(list) },
    };
    return { text: yamlText(manifest, remarks), remarks };
  }
  const parts: Record<string, string | undefined> = { parent, id, name };
  const canImport = id !== undefined && (parent !== undefined || !mapping.importId?.includes('{parent}'));
  const importId = canImport
    ? mapping.importId?.replaceAll(/\{(\w+)\}/g, (_, part: string) => parts[part] ?? '')
    : undefined;
  return { text: terraformText(mapping.terraform, printable, importId), remarks };
}

const EXTENSIONS: Record<Format, string> = {
  yaml: 'yaml',
  json: 'json',
  terraform: 'tf',
  pulumi: 'ts',
  crossplane: 'yaml',
};

/** A definition as text. Hidden values never reach it. The format must be among `formatsOf(mapping)`. */
export function exportFile(resource: Exportable, format: Format): ExportedFile {
  const { schema, mapping, name, leftOut = [] } = resource;
  const { document: visible, hidden } = redactDocument(schema, resource.document, 'sensitive');
  const secrets = new Set([...Object.keys(hidden).filter((path) => hidden[path]), ...leftOut]);
  const document = ordered(schema, resolve(schema, schema), visible) as JsonObject;

  let written = { text: '', remarks: [...secrets].map(hiddenRemark) };
  if (format === 'json') written.text = `${JSON.stringify(document, undefined, 2)}\n`;
  else if (format === 'yaml' || !mapping) written.text = yamlText(document, written.remarks);
  else written = program({ ...resource, document }, mapping, format, secrets);

  const notes = written.remarks.map(({ path, message, severity }) => ({ path, message, severity }));
  return { format, fileName: `${slug(name)}.${EXTENSIONS[format]}`, text: written.text, notes };
}
