import { posix } from 'node:path';
import { isAutomaticVarFile } from '#core/code-files.ts';
import { providers } from '#providers/registry.ts';
import type { ImportedFile } from '../../code/import/definition.ts';
import { readFolder } from '../../code/import/folder.ts';
import { codeKindsOf } from '../../code/kinds.ts';
import { parseHcl } from '../../code/read/hcl/parse.ts';
import type { Block, Body, Expression } from '../../code/read/hcl/syntax.ts';
import { InputError } from '../../code/tree.ts';
import { pathIn, type Files } from '../files.ts';
import { Obstacle } from '../obstacle.ts';

const MOST_FILES = 1000;

export interface Parsed {
  path: string;
  text: string;
  body: Body;
}

/** A block at the top of a file. */
export interface TopBlock {
  file: Parsed;
  block: Block;
}

export const attributeIn = ({ attributes }: Body, name: string): Expression | undefined =>
  attributes.find((attribute) => attribute.name === name)?.value;

/** The text of a name, a number or a string with nothing to fill in. */
export function constantOf(expression: Expression | undefined): string | undefined {
  if (expression?.kind === 'literal') return String(expression.value);
  if (expression?.kind !== 'template') return undefined;
  return expression.parts.every((part) => typeof part === 'string') ? expression.parts.join('') : undefined;
}

/** One that cannot be parsed is empty here. The importer says what is wrong with it. */
export function parsedAt(files: Files, path: string): Promise<Parsed> {
  return files.derive(`hcl ${path}`, async () => {
    const text = await files.read(path);
    try {
      return { path, text, body: parseHcl(text) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { path, text, body: { attributes: [], blocks: [] } };
    }
  });
}

async function blocksOf(files: Files, paths: string[]): Promise<TopBlock[]> {
  const sources = paths.filter((path) => path.endsWith('.tf'));
  if (sources.length > MOST_FILES) throw new Obstacle('There are more than 1,000 Terraform files to read.');
  const parsed = await Promise.all(sources.map((path) => parsedAt(files, path)));
  return parsed.flatMap((file) => file.body.blocks.map((block) => ({ file, block })));
}

export const blocksIn = (files: Files, folder: string): Promise<TopBlock[]> =>
  blocksOf(files, files.under(folder, 'direct'));

export function folderCalledBy({ file, block }: TopBlock): string | undefined {
  const source = block.type === 'module' ? constantOf(attributeIn(block, 'source')) : undefined;
  return source !== undefined && /^\.\.?(?:\/|$)/.test(source)
    ? pathIn(posix.dirname(file.path), source)
    : undefined;
}

/** Every call of a local module, anywhere in the repository. */
export async function callsOf(files: Files, folder: string): Promise<TopBlock[]> {
  return (await blocksOf(files, files.under('.', 'deep'))).filter((top) => folderCalledBy(top) === folder);
}

/** The folders at or beneath one that hold Terraform, and that none of the others calls. */
export function rootsUnder(files: Files, folder: string): Promise<string[]> {
  return files.derive(`roots ${folder}`, async () => {
    const paths = files.under(folder, 'deep').filter((path) => path.endsWith('.tf'));
    const called = new Set((await blocksOf(files, paths)).map(folderCalledBy));
    return [...new Set(paths.map((path) => posix.dirname(path)))].filter((each) => !called.has(each));
  });
}

/** What a root module defines. The importer cannot wait for a file, so it reads again until it has asked for no new one. */
export function readRoot(files: Files, root: string): Promise<ImportedFile> {
  return files.derive(`terraform ${root}`, async () => {
    const paths = files
      .under(root, 'direct')
      .filter((path) => /\.tf(?:\.json)?$/.test(path) || isAutomaticVarFile(path));
    const loaded = new Map<string, Uint8Array | undefined>();
    async function load(path: string): Promise<void> {
      const text = await files.read(path).catch((error: unknown) => {
        // What `file()` cannot be given is one unknown value, and no reason to read nothing.
        if (error instanceof Obstacle && !/\.tf/.test(path)) return undefined;
        throw error;
      });
      loaded.set(path, text === undefined ? text : Buffer.from(text));
    }
    const wanted = new Set(paths);
    const tree = {
      pathsIn: (folder: string) => files.under(folder, 'direct'),
      read(path: string) {
        if (!loaded.has(path) && files.paths.has(path)) wanted.add(path);
        return loaded.get(path);
      },
    };
    for (;;) {
      await Promise.all([...wanted].map(load));
      wanted.clear();
      const found = await readFolder(paths, tree, codeKindsOf(providers));
      if (wanted.size === 0) return found;
    }
  });
}
