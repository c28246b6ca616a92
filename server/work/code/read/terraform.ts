import { posix } from 'node:path';
import { InputError, type Node } from '../tree.ts';
import { evaluate } from './hcl/evaluate.ts';
import type { Program } from './program.ts';
import { Collector, type Vocabulary } from './terraform/declarations.ts';
import { bodyOf, localFolderOf, Module } from './terraform/module.ts';
import { Sources } from './terraform/sources.ts';
import type { FileTree } from './files.ts';

export { Sources };

/** The values in `.tfvars` files, of which a later one wins. */
function valuesIn(sources: Sources, paths: string[]): Map<string, Node> {
  const { scope } = new Module({
    sources,
    folder: '.',
    body: { attributes: [], blocks: [] },
    inputs: () => undefined,
    prefix: '',
  });
  return new Map(
    paths.flatMap((path): [string, Node][] => {
      if (path.endsWith('.json')) {
        const values = sources.jsonAt(path);
        if (values?.kind !== 'object')
          throw new InputError('Expected an object, with a value for each variable.', 1, path);
        return [...values.entries];
      }
      const { attributes, blocks } = sources.bodyAt(path);
      if (blocks[0])
        throw new InputError('A file of variables holds only lines like name = value.', blocks[0].line);
      return attributes.map(({ name, value }) => [name, evaluate(value, scope)]);
    }),
  );
}

/** One text by itself. With a `file`, it can refer to the local modules and the files in `tree`. */
export function parseTerraform(
  text: string,
  vocabulary: Vocabulary,
  tree: FileTree,
  file?: string,
  varFiles: string[] = [],
): Program {
  const sources = new Sources(tree);
  const collector = new Collector(sources, vocabulary);
  const body = sources.parse(text, file);
  sources.locating(() => {
    const values = valuesIn(sources, varFiles);
    collector.collect(
      new Module({
        sources,
        folder: posix.dirname(file ?? ''),
        body,
        inputs: (name) => values.get(name),
        prefix: '',
      }),
    );
  });
  return collector.program;
}

/** The files of one folder, as the root module. */
export function parseRootModule(
  sources: Sources,
  paths: string[],
  varFiles: string[],
  vocabulary: Vocabulary,
): Program {
  const collector = new Collector(sources, vocabulary);
  sources.locating(() => {
    const values = valuesIn(sources, varFiles);
    const folder = posix.dirname(paths[0] ?? '');
    collector.passOver(paths);
    collector.collect(
      new Module({
        sources,
        folder,
        body: bodyOf(sources, paths),
        inputs: (name) => values.get(name),
        prefix: '',
      }),
    );
  });
  return collector.program;
}

/** The folders that these files call as modules. A file that cannot be parsed calls none. */
export function foldersCalledBy(sources: Sources, paths: string[]): string[] {
  return paths.flatMap((path) => {
    const from = posix.dirname(path);
    try {
      const calls = bodyOf(sources, [path]).blocks.filter(({ type }) => type === 'module');
      return calls.flatMap((call) => localFolderOf(call, from) ?? []).filter((folder) => folder !== from);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [];
    }
  });
}
