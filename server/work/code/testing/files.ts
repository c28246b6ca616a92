import { providers } from '#providers/registry.ts';
import { importFile } from '../import/file.ts';
import { importFolder, type FolderOptions } from '../import/folder.ts';
import { codeKindsOf } from '../kinds.ts';
import { treeOf } from '../read/files.ts';

export const kinds = codeKindsOf(providers);
export const kindAt = (path: string) => kinds.find((kind) => kind.path === path)!;

export const read = (content: string | Uint8Array, given?: string) =>
  importFile(
    typeof content === 'string' ? Buffer.from(content) : content,
    kinds,
    given ? kindAt(given) : undefined,
  );

/** Texts by their paths, as one folder. */
export function readFiles(texts: Record<string, string | Uint8Array>, options?: FolderOptions) {
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  return importFolder(Object.keys(texts), treeOf(files), kinds, options);
}

/** The last definition of a file, with its notes as `line path message`. */
export async function readOne(content: string | Uint8Array, given?: string) {
  const file = await read(content, given);
  const definition = file.definitions.at(-1)!;
  const notes = [...file.notes, ...definition.reading.notes].map(
    ({ line, path, message }) => `${line} ${path} ${message}`,
  );
  return { ...definition, notes };
}

export const refusalOf = (content: string | Uint8Array) =>
  read(content).then(
    () => 'accepted',
    ({ name, line, message }) => `${name} ${line} ${message}`,
  );
