import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { MAX_FILE_BYTES, type Note } from '#core/api/code.ts';
import { providers } from '#providers/registry.ts';
import { importFile, type ImportedFile } from '../code/import/file.ts';
import { codeKindsOf, type CodeKind } from '../code/kinds.ts';
import { fieldName } from '../code/names.ts';
import { InputError, noteOf } from '../code/tree.ts';
import { messageOf } from '../errors.ts';
import { wrongUsage } from './exit.ts';

const kinds = codeKindsOf(providers);

export const isManifestKind = (path: string): boolean => path.startsWith('kubernetes/');

export function kindAt(path: string): CodeKind {
  const found = kinds.find((kind) => kind.path === path);
  if (found) return found;
  if (isManifestKind(path))
    throw wrongUsage('A Kubernetes kind is checked against its CRD. Give --crd FILE.');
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
