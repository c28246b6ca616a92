import { providers } from '#providers/registry.ts';
import { importFile } from '../import/file.ts';
import { codeKindsOf } from '../kinds.ts';

export const kinds = codeKindsOf(providers);
export const kindAt = (path: string) => kinds.find((kind) => kind.path === path)!;

export const read = (content: string | Uint8Array, given?: string) =>
  importFile(
    typeof content === 'string' ? Buffer.from(content) : content,
    kinds,
    given ? kindAt(given) : undefined,
  );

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
