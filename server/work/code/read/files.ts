import { posix } from 'node:path';

/** One of several files that are read together. Its path has forward slashes. */
export interface SourceFile {
  path: string;
  bytes: Uint8Array;
}

/** The files that code may refer to: a local module's, or those of `file` and `templatefile`. */
export interface FileTree {
  /** The paths of the files directly in a folder. */
  pathsIn(folder: string): string[];
  read(path: string): Uint8Array | undefined;
}

export function treeOf(files: SourceFile[]): FileTree {
  const byPath = new Map(files.map(({ path, bytes }) => [posix.normalize(path), bytes]));
  return {
    pathsIn: (folder) => [...byPath.keys()].filter((path) => posix.dirname(path) === folder),
    read: (path) => byPath.get(path),
  };
}
