// The way from a resource's address to its block, and from a reference to what it names.
import { posix } from 'node:path';
import { isAutomaticVarFile, isVarFile } from '#core/code-files.ts';
import type { ModuleResource } from '#providers/kit/code/modules.ts';
import { providers } from '#providers/registry.ts';
import type { Block, Body, Expression } from '../../code/read/hcl/syntax.ts';
import { vendorModuleAt } from '../../code/read/terraform/vendor-modules.ts';
import type { Files } from '../files.ts';
import { Obstacle } from '../obstacle.ts';
import {
  attributeIn,
  blocksIn,
  constantOf,
  folderCalledBy,
  parsedAt,
  type Parsed,
  type TopBlock,
} from './modules.ts';

/** One instance of a resource or of a module call. */
export interface Instance extends TopBlock {
  /** Its key under `for_each`. */
  key?: string;
  /** The call of the local module that it is in. */
  caller?: Instance;
}

/** An expression, with what its names mean. */
export interface Site {
  file: Parsed;
  expression: Expression;
  /** The block at the top of the file that it is in. A file of variables has none. */
  within?: Instance;
}

export interface Declared {
  instance: Instance;
  /** For a vendor's module: how it makes the resource, and the keys that lead to the resource's inputs. */
  vendor?: { resource: ModuleResource; keys: string[] };
}

const STEP = /(?<name>[^.[]+)(?:\[(?<key>\d+|"(?:[^"\\]|\\.)*")\])?/g;

/** Follows an address such as `module.pools["eu"].castai_node_template.this["spot"]` from a root module. */
export async function declaredAt(
  files: Files,
  root: string,
  address: string,
  type: string | undefined,
): Promise<Declared> {
  const steps = [...address.matchAll(STEP)].map(({ groups }) => ({
    name: groups?.name,
    key: groups?.key === undefined ? undefined : String(JSON.parse(groups.key)),
  }));
  let [folder, caller]: [string | undefined, Instance | undefined] = [root, undefined];
  while (folder !== undefined) {
    const [first, second] = steps.splice(0, 2);
    const heading =
      first?.name === 'module' ? ['module', second?.name] : ['resource', first?.name, second?.name];
    const top: TopBlock | undefined = (await blocksIn(files, folder)).find(
      ({ block }) => [block.type, ...block.labels].join() === heading.join(),
    );
    if (!top) break;
    const instance: Instance = { ...top, key: second?.key, caller };
    if (top.block.type === 'resource') return { instance };
    const modules = providers.flatMap(({ terraformModules = [] }) => terraformModules);
    const vendor = vendorModuleAt(constantOf(attributeIn(top.block, 'source')) ?? '', modules);
    const resource = vendor?.resources.find((each) => each.type === type);
    if (resource)
      return {
        instance,
        vendor: { resource, keys: steps.flatMap(({ name = '', key = '' }) => [name, key]) },
      };
    [folder, caller] = [folderCalledBy(top), instance];
  }
  throw new Obstacle(`The block of ${address} could not be found again in ${root}.`);
}

export const titleOf = ({ type, labels }: Block): string =>
  (type === 'resource' ? labels : [type, ...labels]).join('.');

function* attributesIn({ attributes, blocks }: Body): Generator<Body['attributes'][number]> {
  yield* attributes;
  for (const block of blocks) yield* attributesIn(block);
}

/** Who else in the module reads this part of a variable or a local. `from` is the reference that was followed. */
export async function otherUsers(files: Files, from: Site, reference: string[]): Promise<string[]> {
  const [scope, name, ...keys] = reference;
  const pattern = new RegExp(`(?<![\\w.])${scope}\\.${name}(?![\\w-])((?:\\.[\\w-]+|\\["[^"]*"\\])*)`, 'g');
  const own = from.within;
  const { offset: start = 0, source } = from.expression;
  const users = (await blocksIn(files, posix.dirname(from.file.path))).flatMap(({ file, block }) => {
    // Whatever else it changes in the resource itself shows when that is read back. A root's output changes nothing.
    const isOwn =
      file.path === own?.file.path && block.offset === own.block.offset && block.type === 'resource';
    if (isOwn || block.type === 'variable' || (block.type === 'output' && !own?.caller)) return [];
    return [...attributesIn(block)].flatMap(({ name: attribute, value }) => {
      const isUser = [...value.source.matchAll(pattern)].some(({ index, 1: tail = '' }) => {
        const offset = (value.offset ?? 0) + index;
        if (file.path === from.file.path && offset >= start && offset < start + source.length) return false;
        const theirs = [...tail.matchAll(/\.([\w-]+)|\["([^"]*)"\]/g)].map(
          ([, dotted, quoted]) => dotted ?? quoted,
        );
        return theirs.slice(0, keys.length).every((key, depth) => key === keys[depth]);
      });
      return isUser
        ? [`${block.type === 'locals' ? `local.${attribute}` : titleOf(block)} in ${file.path}`]
        : [];
    });
  });
  return [...new Set(users)];
}

export async function localAt(files: Files, from: Site, name: string): Promise<Site | undefined> {
  for (const top of await blocksIn(files, posix.dirname(from.file.path))) {
    const expression = top.block.type === 'locals' ? attributeIn(top.block, name) : undefined;
    if (expression) return { file: top.file, expression, within: { ...top, caller: from.within?.caller } };
  }
  return undefined;
}

/** Where a root module's variable gets its value: the last file that Terraform loads by itself, or else its default. */
export async function variableAt(files: Files, folder: string, name: string): Promise<Site | undefined> {
  const paths = files.under(folder, 'deep').filter(isVarFile);
  const setters: Site[] = [];
  for (const path of paths.toSorted((a, b) => Number(a.includes('.auto.')) - Number(b.includes('.auto.')))) {
    const file = await parsedAt(files, path);
    const expression = attributeIn(file.body, name);
    if (!expression && !(path.endsWith('.json') && file.text.includes(`"${name}"`))) continue;
    const isLoaded = posix.dirname(path) === folder && isAutomaticVarFile(path);
    // A folder with Terraform files of its own has its own variables.
    if (
      !isLoaded &&
      posix.dirname(path) !== folder &&
      (await blocksIn(files, posix.dirname(path))).length > 0
    )
      continue;
    if (!expression)
      throw new Obstacle(`var.${name} is set in a JSON file, which is not edited in place.`, { path });
    if (!isLoaded)
      throw new Obstacle(
        `var.${name} is also set in ${path}, and it is not known whether Terraform is run with that file.`,
        { path, line: expression.line },
      );
    setters.push({ file, expression });
  }
  const top = (await blocksIn(files, folder)).find(
    ({ block }) => block.type === 'variable' && block.labels[0] === name,
  );
  const fallback = top && attributeIn(top.block, 'default');
  return setters.at(-1) ?? (top && fallback && { file: top.file, expression: fallback });
}
