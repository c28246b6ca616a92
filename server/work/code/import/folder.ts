import { posix } from 'node:path';
import type { Note } from '#core/api/code.ts';
import { isAutomaticVarFile, isVarFile } from '#core/code-files.ts';
import type { CodeKind } from '../kinds.ts';
import type { FileTree } from '../read/files.ts';
import { foldersCalledBy, parseRootModule, Sources } from '../read/terraform.ts';
import { createTally, InputError, noteOf, tooDeep } from '../tree.ts';
import type { ImportedFile } from './definition.ts';
import { gathered, readFile, requireDefinitions, type Context } from './file.ts';
import { readProgram, vocabularyOf } from './programs.ts';

export interface FolderOptions {
  /** The kind of a provider's document, where the caller knows it. */
  given?: CodeKind;
  /** As Terraform's `-var-file`: applied to every root module, after those that it loads by itself. */
  varFiles?: string[];
  /** The paths that a person named one by one. These are read whatever they are called. */
  named?: string[];
}

const isTerraform = (path: string): boolean => /\.tf(?:\.json)?$/.test(path);
const isProgram = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

/** `terraform.tfvars` comes before any `*.auto.tfvars`. */
const inLoadingOrder = (paths: string[]): string[] =>
  paths
    .toSorted()
    .toSorted((a, b) => Number(a.includes('.auto.tfvars')) - Number(b.includes('.auto.tfvars')));

const NOT_BUILT =
  'Not applied: each file is read as it stands, and a patch as a whole manifest. Give what `kustomize build` prints.';

const warningOn = (file: string, message: string): Note => ({ path: '', file, severity: 'warning', message });

function orRefusal(file: string, read: () => ImportedFile): ImportedFile {
  try {
    return read();
  } catch (error) {
    const fault = error instanceof RangeError ? tooDeep() : error;
    if (!(fault instanceof InputError)) throw fault;
    return { definitions: [], notes: [{ file, ...noteOf(fault) }] };
  }
}

/** Each folder that no other calls is a root module. */
function readTerraform(paths: string[], sources: Sources, context: Context): ImportedFile[] {
  const { varFiles } = context;
  const files = paths.filter(isTerraform);
  const called = new Set(foldersCalledBy(sources, files));
  const folders = [...new Set(files.map((path) => posix.dirname(path)))];
  const uncalled = folders.filter((folder) => !called.has(folder));
  // Modules that call each other in a ring leave no root, and the ring has to be reported.
  const roots = uncalled.length > 0 ? uncalled : folders.slice(0, 1);
  const applied = new Set(varFiles);

  const modules = roots.map((folder) => {
    const isHere = (path: string): boolean => posix.dirname(path) === folder;
    const automatic = inLoadingOrder(paths.filter((path) => isHere(path) && isAutomaticVarFile(path)));
    for (const path of automatic) applied.add(path);
    const own = files.filter(isHere);
    return orRefusal(own[0] ?? folder, () =>
      readProgram(
        parseRootModule(sources, own, [...automatic, ...varFiles], vocabularyOf(context.kinds)),
        'terraform',
        context,
      ),
    );
  });
  const unapplied = varFiles.length > 0 ? [] : paths.filter((path) => isVarFile(path) && !applied.has(path));
  const message = 'Not applied: Terraform reads this file only when it is chosen, as with --var-file.';
  return [...modules, { definitions: [], notes: unapplied.map((path) => warningOn(path, message)) }];
}

/** In a folder, a file is taken for code by what it holds: most YAML, JSON and TypeScript is something else. */
function mayDefine(path: string, bytes: Uint8Array): boolean {
  if (!isProgram(path) && !/\.(?:ya?ml|json)$/.test(path)) return false;
  if (
    /^(?:package(?:-lock)?|tsconfig.*|renovate)\.json$|^(?:Chart|Pulumi.*|pnpm-lock|values.*)\.ya?ml$/.test(
      posix.basename(path),
    )
  )
    return false;
  return (
    !isProgram(path) || /@pulumi\/|@castai\/pulumi/.test(Buffer.from(bytes).toString().replaceAll('\0', ''))
  );
}

/** A chart or a list of settings that merely lies in the folder is no fault of it. Broken syntax is. */
function tolerating({ definitions, notes }: ImportedFile): ImportedFile {
  const isOtherMatter = ({ message }: Note): boolean =>
    /^(?:This is a (?:Helm|template)|Expected a definition)/.test(message);
  return {
    definitions,
    notes: notes.map((note) => (isOtherMatter(note) ? { ...note, severity: 'warning' } : note)),
  };
}

/** A folder holds hundreds of other things, which one note names. */
function withOthersTogether({ definitions, notes }: ImportedFile): ImportedFile {
  const others = [...new Set(notes.flatMap(({ otherKind }) => otherKind ?? []))].toSorted();
  const listed =
    others.length > 12
      ? `${others.slice(0, 12).join(', ')} and ${others.length - 12} more`
      : others.join(', ');
  const together: Note = {
    path: '',
    severity: 'warning',
    message: `Skipped: what is of no kind that Fleetform edits (${listed}).`,
  };
  return {
    definitions,
    notes: [
      ...notes.filter(({ otherKind }) => otherKind === undefined),
      ...(others.length > 0 ? [together] : []),
    ],
  };
}

/**
 * The definitions in several files, each with its `file`. The Terraform files of a folder are one module, and may refer
 * to anything in `tree`. A file that cannot be read gives an error among the notes. Throws an `InputError` when there
 * is no definition at all.
 */
export async function importFolder(
  paths: string[],
  tree: FileTree,
  kinds: CodeKind[],
  options: FolderOptions = {},
): Promise<ImportedFile> {
  return requireDefinitions(await readFolder(paths, tree, kinds, options), 'These files hold no definition.');
}

/** As `importFolder`, but it gives every note also where there is no definition. */
export async function readFolder(
  paths: string[],
  tree: FileTree,
  kinds: CodeKind[],
  { given, varFiles = [], named = [] }: FolderOptions = {},
): Promise<ImportedFile> {
  const chosen = [...varFiles, ...named.filter((path) => isVarFile(path) && !isAutomaticVarFile(path))];
  const context: Context = { kinds, given, tally: createTally(), tree, varFiles: chosen };
  const sources = new Sources(tree);
  const parts = readTerraform(paths, sources, context);
  for (const file of paths) {
    if (isTerraform(file) || isVarFile(file) || sources.included.has(file)) continue;
    const bytes = tree.read(file);
    if (!bytes)
      parts.push({
        definitions: [],
        notes: [
          warningOn(file, 'Skipped: this links to nothing, or to a file outside the folders that are read.'),
        ],
      });
    else if (named.includes(file)) parts.push(await readFile(bytes, { ...context, file }));
    else if (/^kustomization\.ya?ml$/.test(posix.basename(file)))
      parts.push({ definitions: [], notes: [warningOn(file, NOT_BUILT)] });
    else if (mayDefine(file, bytes)) parts.push(tolerating(await readFile(bytes, { ...context, file })));
  }
  return withOthersTogether(gathered(parts));
}
