import { posix } from 'node:path';
import { InputError, listNode, objectNode, scalarNode, unknownNode, type Node } from '../../tree.ts';
import { evaluate, settled, type Scope } from '../hcl/evaluate.ts';
import type { Block, Body, Expression } from '../hcl/syntax.ts';
import { converted } from '../hcl/types.ts';
import { isNull } from '../hcl/values.ts';
import { createConstants } from '../program.ts';
import { attributeOf, instancesOf, type Instance, type Instances } from './blocks.ts';
import type { Sources } from './sources.ts';

const DEEPEST_MODULE = 16;

/** A variable's value from outside: a `.tfvars` file or the module's call. */
export type Inputs = (name: string) => Node | undefined;

export interface ModuleOptions {
  sources: Sources;
  folder: string;
  body: Body;
  inputs: Inputs;
  caller?: Module;
  /** `module.pools["a"].`; empty for the root. */
  prefix: string;
}

export interface LocalCall extends Instances {
  instances: (Instance & { module: Module })[];
}

/** Override files and JSON syntax are not read, and the import says so. */
export const isPlainFile = (path: string): boolean => !/(?:(?:^|[/_])override\.tf|\.json)$/.test(path);

export function bodyOf(sources: Sources, paths: string[]): Body {
  const bodies = paths.filter(isPlainFile).map((path) => sources.bodyAt(path));
  return {
    attributes: bodies.flatMap((body) => body.attributes),
    blocks: bodies.flatMap((body) => body.blocks),
  };
}

/** The folder that a module call names, if its source is a local path. */
export function localFolderOf(call: Block, from: string): string | undefined {
  const [, path] = /^"(\.\.?(?:\/[^"$]*)?)"$/.exec(attributeOf(call, 'source')?.source ?? '') ?? [];
  return path && posix.join(from, path, '.');
}

/** One instance of a Terraform module. Its values are worked out when they are first asked for. */
export class Module {
  readonly scope: Scope;
  readonly body: Body;
  readonly folder: string;
  readonly prefix: string;
  readonly #options: ModuleOptions;
  readonly #root: Module;
  readonly #depth: number;
  readonly #named = new Map<string, Block | Expression>();
  readonly #calls = new Map<Block, LocalCall | undefined>();
  readonly #constant = createConstants<string>();

  constructor(options: ModuleOptions) {
    const { sources, body, caller } = options;
    this.#options = options;
    this.body = body;
    this.folder = options.folder;
    this.prefix = options.prefix;
    this.#root = caller ? caller.#root : this;
    this.#depth = caller ? caller.#depth + 1 : 0;
    // Terraform runs in the root's folder, and paths start there.
    const fromRoot = (path: string): string =>
      posix.isAbsolute(path) ? path : posix.join(this.#root.folder, path);
    this.scope = {
      budget: sources.budget,
      names: new Map(),
      lookUp: (root, name, line) => this.#lookUp(root, name, line),
      textAt: (path) => sources.textAt(fromRoot(path)),
      templateAt: (path) => sources.templateAt(fromRoot(path)),
      lineInFile: (line) => sources.locate(line).line,
    };
    for (const block of body.blocks) {
      const { type, labels, attributes, line } = block;
      sources.budget.spend(1 + attributes.length, line);
      if (type === 'locals')
        for (const each of attributes) this.#name(`local.${each.name}`, each.value, each.line);
      else if (type === 'variable') this.#name(`var.${labels[0]}`, block, line);
      else if (type === 'module') this.#name(`module.${labels[0]}`, block, line);
    }
  }

  blocksOf(wanted: string): Block[] {
    return this.body.blocks.filter(({ type }) => type === wanted);
  }

  /** Undefined unless the call names a folder that is among the files. */
  called(call: Block): LocalCall | undefined {
    if (this.#calls.has(call)) return this.#calls.get(call);
    this.#calls.set(call, undefined);
    const { sources } = this.#options;
    const folder = localFolderOf(call, this.folder);
    const paths = folder === undefined ? [] : sources.filesOf(folder);
    if (folder === undefined || paths.length === 0) return undefined;
    if (this.#depth >= DEEPEST_MODULE)
      throw new InputError(`Modules call each other more than ${DEEPEST_MODULE} levels deep.`, call.line);

    const body = bodyOf(sources, paths);
    const { instances, remark } = instancesOf(call, this.scope);
    const modules = instances.map((instance) => {
      if (instance.key === undefined) sources.budget.expand(1, call.line);
      const inputs: Inputs = (name) => {
        const given = attributeOf(call, name);
        return given && evaluate(given, instance.scope);
      };
      const prefix = `${this.prefix}module.${call.labels[0]}${instance.suffix}.`;
      return { ...instance, module: new Module({ sources, folder, body, inputs, caller: this, prefix }) };
    });
    this.#calls.set(call, { instances: modules, remark });
    return this.#calls.get(call);
  }

  #name(reference: string, definition: Block | Expression, line: number): void {
    if (this.#named.has(reference)) throw new InputError(`${reference} is defined twice.`, line);
    this.#named.set(reference, definition);
  }

  #lookUp(root: string, name: string, line: number): Node | undefined {
    const reference = `${root}.${name}`;
    if (reference === 'path.root') return scalarNode('.', line);
    if (reference === 'path.module')
      return scalarNode(posix.relative(this.#root.folder, this.folder) || '.', line);
    const definition = this.#named.get(reference);
    if (!definition) return undefined;
    return this.#constant(reference, line, () => {
      if ('kind' in definition) return evaluate(definition, this.scope);
      return root === 'var' ? this.#variable(name, definition) : this.#outputsOf(definition);
    });
  }

  #variable(name: string, block: Block): Node {
    const at = { source: `var.${name}`, line: block.line };
    const says = (attribute: string, word: string): boolean => attributeOf(block, attribute)?.source === word;
    const [type, fallback] = [attributeOf(block, 'type'), attributeOf(block, 'default')];
    const input = this.#options.inputs(name);
    // Terraform would never print it, and a plan's output may become a public comment.
    if (input && this.#root === this && says('sensitive', 'true'))
      return { ...unknownNode(at.source, at.line), cause: 'it is marked sensitive' };
    const given = isNull(input) && says('nullable', 'false') ? undefined : input;
    const value = given ?? (fallback ? evaluate(fallback, this.scope) : unknownNode(at.source, at.line));
    return type ? settled(at, () => converted(value, type, this.scope)) : value;
  }

  #outputsOf(call: Block): Node {
    const { line } = call;
    const local = this.called(call);
    if (!local || (local.remark !== undefined && local.instances.length > 0)) return unknownNode('', line);
    const outputs = local.instances.map(({ key, module }): [string, Node] => {
      const entries = module.blocksOf('output').flatMap((output): [string, Node][] => {
        const value = attributeOf(output, 'value');
        return value ? [[output.labels[0] ?? '', evaluate(value, module.scope)]] : [];
      });
      return [String(key), objectNode(new Map(entries), line)];
    });
    if (attributeOf(call, 'for_each')) return objectNode(new Map(outputs), line);
    const values = outputs.map(([, value]) => value);
    return attributeOf(call, 'count') || !values[0] ? listNode(values, line) : values[0];
  }
}
