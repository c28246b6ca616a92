import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Note } from '#core/api/code.ts';
import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { providers } from '#providers/registry.ts';
import { importFile, type ImportedFile } from '#server/work/code/import/file.ts';
import { codeKindsOf, manifestProviderOf, type CodeKind } from '#server/work/code/kinds.ts';
import { fieldName } from '#server/work/code/names.ts';
import { InputError, noteOf } from '#server/work/code/tree.ts';
import { messageOf } from '#server/base/errors.ts';
import { wrongUsage } from './exit.ts';

const kinds = codeKindsOf(providers);
const manifestProvider = manifestProviderOf(providers);

export const { manifests } = manifestProvider;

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

/** A file that cannot be read as code has no definitions, and one error among its notes. */
export async function readDefinitions(file: string, given?: CodeKind): Promise<ImportedFile> {
  try {
    return await importFile(await readBytes(file), kinds, given);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { definitions: [], notes: [noteOf(error)] };
  }
}

export const byLine = (notes: Note[]): Note[] =>
  notes.toSorted((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);

/** `file:line: severity: field: message`, as compilers write it, so that editors and CI link to the line. */
export function describeNote(file: string, { line, severity, path, message }: Note): string {
  return [line === undefined ? file : `${file}:${line}`, severity, fieldName(path), message]
    .filter((part) => part !== '')
    .join(': ');
}
