import { posix } from 'node:path';
import { likeOriginal, plain } from './edit/text.ts';
import { Obstacle } from './obstacle.ts';

/** A repository at one commit, perhaps with edits laid over it. The editors get line feeds only. */
export class Files {
  readonly paths: ReadonlySet<string>;
  readonly edits: ReadonlyMap<string, string>;
  readonly #load: (path: string) => Promise<string>;
  readonly #derived = new Map<string, Promise<unknown>>();

  constructor(
    paths: ReadonlySet<string>,
    load: (path: string) => Promise<string>,
    edits = new Map<string, string>(),
  ) {
    this.paths = paths;
    this.edits = edits;
    this.#load = load;
  }

  async read(path: string): Promise<string> {
    return this.edits.get(path) ?? plain(await this.#load(path));
  }

  /** A file's exact text at the commit, and with the edits. */
  async exactly(path: string): Promise<{ before: string; after: string }> {
    const before = await this.#load(path);
    return { before, after: likeOriginal(before, await this.read(path)) };
  }

  with(path: string, text: string): Files {
    return new Files(this.paths, this.#load, new Map(this.edits).set(path, text));
  }

  /** The files in a folder, or anywhere beneath it. The root is `.`. */
  under(folder: string, depth: 'direct' | 'deep'): string[] {
    const isIn = (path: string): boolean =>
      depth === 'direct' ? posix.dirname(path) === folder : folder === '.' || path.startsWith(`${folder}/`);
    return [...this.paths].filter(isIn).toSorted();
  }

  /** Works something out once for these very files, which many resources share. A host's failure is not kept. */
  derive<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const known = this.#derived.get(key) as Promise<Result> | undefined;
    if (known) return known;
    const result = work();
    this.#derived.set(key, result);
    result.catch((error: unknown) => error instanceof Obstacle || this.#derived.delete(key));
    return result;
  }
}

/** A path from the repository's root, without `./` or a closing slash. */
export const pathIn = (folder: string, path: string): string =>
  posix.join('.', folder, path, '.').replace(/\/$/, '');
