import type { Note } from '#core/api/code.ts';
import { providers } from '#providers/registry.ts';
import type { CodeKind } from '../kinds.ts';
import type { Declaration, Program } from '../read/program.ts';
import type { Vocabulary } from '../read/terraform/declarations.ts';
import { manifestArgumentOf, manifestsIn } from '../read/terraform/manifests.ts';
import { childNode, textOf, type Tally } from '../tree.ts';
import { readArguments } from './attributes.ts';
import type { Definition, ImportedFile } from './definition.ts';
import { documentDefinitions } from './documents.ts';

export interface ProgramContext {
  kinds: CodeKind[];
  tally: Tally;
}

export const vocabularyOf = (kinds: CodeKind[]): Vocabulary => ({
  types: kinds.map(({ mapping }) => mapping.terraform),
  modules: providers.flatMap(({ terraformModules = [] }) => terraformModules),
});

const noteAt = ({ file, line }: Pick<Declaration, 'file' | 'line'>, message: string): Note => ({
  path: '',
  ...(file !== undefined && { file }),
  line,
  message,
  severity: 'warning',
});

const notOurs = (declaration: Declaration, what: string): Note => ({
  ...noteAt(declaration, `Skipped: ${what} is not a kind that Fleetform edits.`),
  otherKind: what,
});

function readManifests(declaration: Declaration, { kinds, tally }: ProgramContext, into: ImportedFile): void {
  const { type, label, address, file, line, isHeredoc, isDestroyed } = declaration;
  const given = declaration.arguments();
  // Text has to be parsed, however few values it turns out to hold.
  const text = childNode(given, manifestArgumentOf(type) ?? '');
  if (text && text.kind !== 'object') tally(text);
  for (const manifest of manifestsIn(type, given, isHeredoc).map(tally)) {
    const [apiVersion, kind] = ['apiVersion', 'kind'].map((key) => textOf(childNode(manifest, key)));
    if (manifest.kind !== 'object' || apiVersion === undefined || kind === undefined) {
      const cause =
        manifest.kind === 'unknown'
          ? (manifest.cause ?? `it needs a value in place of ${manifest.source}`)
          : 'it has no apiVersion and kind';
      into.notes.push(
        noteAt(declaration, `Skipped: the manifest of ${address} cannot be read. Cause: ${cause}.`),
      );
    } else if (!apiVersion.includes('/')) {
      // Kubernetes' core group has no kind of ours, and it has the Secret.
      into.notes.push(notOurs(declaration, kind));
    } else if (isDestroyed) {
      into.notes.push(destroyed(declaration));
    } else {
      const found = documentDefinitions(manifest, 'terraform', kinds);
      into.definitions.push(...found.map((definition) => ({ ...definition, label, address, file, line })));
    }
  }
}

const destroyed = (declaration: Declaration): Note =>
  noteAt(declaration, `Skipped: the plan destroys ${declaration.address}.`);

function definitionOf(
  declaration: Declaration,
  kind: CodeKind,
  dialect: 'terraform' | 'pulumi',
  tally: Tally,
): Definition {
  const { label, address, file, line, importId, optionsLine, remarks = [] } = declaration;
  const read = readArguments(kind, dialect, tally(declaration.arguments()), line);
  for (const remark of remarks) read.reading.note('', remark.line, remark.message);
  if (optionsLine !== undefined)
    read.reading.note('', optionsLine, 'The resource options are left out: only Pulumi acts on them.');
  // An import id ends in the resource's own.
  return { kind, format: dialect, file, line, label, address, id: importId?.split('/').at(-1), ...read };
}

/** A vendor's Pulumi package is named after its Terraform provider. A class that no import names may be anybody's. */
const isOfVendor = (type: string, terraform: string): boolean =>
  !type.startsWith('@') || type.includes(terraform.slice(0, terraform.indexOf('_')));

export function readProgram(
  { declarations, notes }: Program,
  dialect: 'terraform' | 'pulumi',
  context: ProgramContext,
): ImportedFile {
  const found: ImportedFile = { definitions: [], notes: [...notes] };
  for (const declaration of declarations) {
    const { type } = declaration;
    const kind = context.kinds.find(
      ({ mapping: { terraform, pulumi, importedPulumiClass = pulumi?.class } }) =>
        dialect === 'terraform'
          ? type === terraform
          : importedPulumiClass &&
            `.${type}`.endsWith(`.${importedPulumiClass}`) &&
            isOfVendor(type, terraform),
    );
    if (kind && declaration.isDestroyed) found.notes.push(destroyed(declaration));
    else if (kind) found.definitions.push(definitionOf(declaration, kind, dialect, context.tally));
    else if (dialect === 'terraform' && manifestArgumentOf(type)) readManifests(declaration, context, found);
    else if (dialect === 'terraform' || type.startsWith('@'))
      found.notes.push(
        notOurs(declaration, type.replace(/^@pulumi\./, '').replace(/^@(\w+)\.pulumi\./, '$1.')),
      );
  }
  return found;
}
