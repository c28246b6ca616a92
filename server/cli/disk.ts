import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, posix, relative, sep } from 'node:path';
import { isCodeFile, isPassedOver, MAX_FILE_BYTES, MAX_FILES } from '#core/code-files.ts';
import { formatCount } from '#core/form/words.ts';
import { messageOf } from '#server/base/errors.ts';
import type { FileTree } from '#server/work/code/read/files.ts';
import { wrongUsage } from './exit.ts';

export const asPosix = (path: string): string =>
  posix.normalize(path.replaceAll(sep, '/')).replace(/(?<=.)\/$/, '');

export const isFolder = (path: string): boolean =>
  path !== '-' && existsSync(path) && statSync(path).isDirectory();

function orCannotRead<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw wrongUsage(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

const entriesIn = (folder: string) =>
  orCannotRead(folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !isPassedOver(name))
    .map((entry) => ({ path: posix.join(folder, entry.name), isFolder: entry.isDirectory() }))
    .toSorted((a, b) => (a.path < b.path ? -1 : 1));

/** The code files at any depth. A link to a folder is not followed. */
export function filesBeneath(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of entriesIn(folder)) {
      if (entry.isFolder) folders.push(entry.path);
      else if (isCodeFile(entry.path)) files.push(entry.path);
    }
    if (files.length > MAX_FILES)
      throw wrongUsage(`${root} holds more than ${formatCount(MAX_FILES)} code files. Name a part of it.`);
  }
  return files.toSorted();
}

/**
 * The files that code may refer to. In a pipeline that code comes from a pull request, and what it reads can end in a
 * comment. So it reaches Terraform anywhere, but other code files only within `roots` or a module's folder, and none
 * that is hidden.
 */
export function diskTree(roots: string[], named: Map<string, Uint8Array>): FileTree {
  const allowed = new Set(roots.map((root) => realpathSync(root)));
  function mayRead(path: string): boolean {
    const real = realpathSync(path);
    const isWithin = (root: string): boolean =>
      !isAbsolute(relative(root, real)) && !relative(root, real).split(sep).some(isPassedOver);
    return (
      statSync(real).isFile() && isCodeFile(real) && (real.endsWith('.tf') || [...allowed].some(isWithin))
    );
  }
  return {
    pathsIn(folder) {
      const paths = isFolder(folder)
        ? entriesIn(folder).flatMap((entry) => (entry.isFolder ? [] : entry.path))
        : [];
      if (paths.some((path) => path.endsWith('.tf'))) allowed.add(realpathSync(folder));
      return paths;
    },
    read(path) {
      if (named.has(path)) return named.get(path);
      if (!existsSync(path) || !mayRead(path)) return undefined;
      // One byte past the limit is enough to have it refused.
      return statSync(path).size > MAX_FILE_BYTES
        ? new Uint8Array(MAX_FILE_BYTES + 1)
        : orCannotRead(path, () => readFileSync(path));
    },
  };
}
