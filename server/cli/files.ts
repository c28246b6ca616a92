import { createReadStream } from 'node:fs';
import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Note } from '#core/api/code.ts';
import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { providers } from '#providers/registry.ts';
import { importFile, type ImportedFile } from '#server/work/code/import/file.ts';
import { codeKindsOf, manifestProviderOf, type CodeKind } from '#server/work/code/kinds.ts';
import { fieldName } from '#server/work/code/names.ts';
import { InputError, noteOf } from '#server/work/code/tree.ts';
import { messageOf } from '#server/base/errors.ts';
import { asPosix, diskTree, filesBeneath, isFolder } from './disk.ts';
import { wrongUsage } from './exit.ts';

const kinds = codeKindsOf(providers);
const manifestProvider = manifestProviderOf(providers);

export const { manifests, id: manifestProviderId } = manifestProvider;

export const isManifestKind = (path: string): boolean => path.startsWith(`${manifestProvider.id}/`);

export function kindAt(path: string): CodeKind {
  const found = kinds.find((kind) => kind.path === path);
  if (found) return found;
  if (isManifestKind(path))
    throw wrongUsage(`A ${manifestProvider.title} kind is checked against its CRD. Give --crd FILE.`);
  throw wrongUsage(
    `There is no kind "${path}". The kinds are: ${kinds.map((kind) => kind.path).join(', ')}.`,
  );
}

/** Reads one byte past the limit and no more, so that a huge file is refused at once. `-` is standard input. */
async function readBytes(file: string): Promise<Uint8Array> {
  try {
    return await buffer(createReadStream(file, { fd: file === '-' ? 0 : undefined, end: MAX_FILE_BYTES }));
  } catch (error) {
    throw wrongUsage(`Cannot read ${file}: ${messageOf(error)}`);
  }
}

export interface ReadOptions {
  /** The kind of a provider's document. */
  given?: CodeKind;
  varFiles?: string[];
}

/** The definitions in files and folders, each with its `file`. A file that cannot be read as code gives an error among the notes. */
export async function readPaths(
  paths: string[],
  { given, varFiles: wanted = [] }: ReadOptions = {},
): Promise<ImportedFile> {
  const [places, varFiles] = [[...new Set(paths.map(asPosix))], wanted.map(asPosix)];
  const folders = places.filter(isFolder);
  const named = places.filter((path) => !folders.includes(path));
  const contents = new Map<string, Uint8Array>();
  for (const path of new Set([...named, ...varFiles])) contents.set(path, await readBytes(path));
  const tree = diskTree(['.', ...folders, ...named.map((path) => posix.dirname(path))], contents);

  const [only = ''] = named;
  const bytes = places.length === 1 && contents.get(only);
  if (!bytes) {
    const files = [...new Set([...named, ...folders.flatMap(filesBeneath)])];
    const { readFolder } = await import('#server/work/code/import/folder.ts');
    return readFolder(files, tree, kinds, { given, varFiles, named });
  }
  // One file is told by what it holds, and is called what its user called it.
  const file = paths[0] ?? only;
  try {
    return await importFile(bytes, kinds, given, { file, tree, varFiles });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { definitions: [], notes: [{ file, ...noteOf(error) }] };
  }
}

export const byLine = (notes: Note[]): Note[] =>
  notes.toSorted(
    (a, b) =>
      (a.file ?? '').localeCompare(b.file ?? '', 'en') || (a.line ?? Infinity) - (b.line ?? Infinity) || 0,
  );

/** `file:line: severity: field: message`, as compilers write it, so that editors and CI link to the line. */
export function describeNote(
  otherwise: string,
  { file = otherwise, line, severity, path, message }: Note,
): string {
  return [line === undefined ? file : `${file}:${line}`, severity, fieldName(path), message]
    .filter((part) => part !== '')
    .join(': ');
}
