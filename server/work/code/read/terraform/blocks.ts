// What a block says once `count`, `for_each` and `dynamic` are worked out.
import {
  InputError,
  listNode,
  objectNode,
  scalarNode,
  unknownNode,
  type Node,
  type ObjectNode,
} from '../../tree.ts';
import { evaluate, settled, withNames, type Scope } from '../hcl/evaluate.ts';
import type { Block, Body, Expression } from '../hcl/syntax.ts';
import { asInteger, asText, Fault, known, pairsOf } from '../hcl/values.ts';

export const attributeOf = (body: Body, name: string): Expression | undefined =>
  body.attributes.find((attribute) => attribute.name === name)?.value;

const entryOf = (key: Node, value: Node): Node =>
  objectNode(
    new Map([
      ['key', key],
      ['value', value],
    ]),
    value.line,
  );

function dynamicBlocks(block: Block, scope: Scope): Node[] {
  const [name = ''] = block.labels;
  const collection = attributeOf(block, 'for_each');
  const content = block.blocks.find(({ type }) => type === 'content');
  const iterator = attributeOf(block, 'iterator')?.source ?? name;
  const at = { source: `dynamic "${name}"`, line: block.line };
  if (!collection || !content) return [unknownNode(at.source, at.line)];
  const blocks = settled(at, () =>
    listNode(
      pairsOf(evaluate(collection, scope)).map(([key, value]) =>
        argumentsOf(content, withNames(scope, [iterator, entryOf(key, value)])),
      ),
      block.line,
    ),
  );
  return blocks.kind === 'list' ? blocks.items : [blocks];
}

/** Attributes as they are, and the blocks of each type as a list. */
export function argumentsOf(block: Block, scope: Scope, except: string[] = []): ObjectNode {
  scope.budget.spend(1 + block.blocks.length, block.line);
  const entries = new Map<string, Node>();
  function add(name: string, value: Node, line: number): void {
    const earlier = entries.get(name);
    if (earlier)
      throw new InputError(
        `${JSON.stringify(name)} is already set on line ${scope.lineInFile(earlier.line)}.`,
        line,
      );
    entries.set(name, { ...value, line });
  }

  for (const { name, value, line } of block.attributes)
    if (!except.includes(name)) add(name, evaluate(value, scope), line);
  const lists = new Map<string, { line: number; groups: Node[][] }>();
  for (const child of block.blocks) {
    const isDynamic = child.type === 'dynamic';
    const name = isDynamic ? (child.labels[0] ?? '') : child.type;
    const list = lists.get(name) ?? { line: child.line, groups: [] };
    list.groups.push(isDynamic ? dynamicBlocks(child, scope) : [argumentsOf(child, scope)]);
    lists.set(name, list);
  }
  for (const [name, { line, groups }] of lists) add(name, listNode(groups.flat(), line), line);
  return objectNode(entries, block.line);
}

export const REPETITIONS = ['count', 'for_each'];

export interface Instance {
  key?: string | number;
  /** As in an address: `["spot"]`, `[0]`, or nothing. */
  suffix: string;
  scope: Scope;
}

export interface Instances {
  instances: Instance[];
  /** What to tell of a block that is read once for want of a value, or not at all. */
  remark?: string;
}

export const suffixOf = (key: string | number): string => `[${JSON.stringify(key)}]`;

/** The instances of a resource or a module call. */
export function instancesOf(block: Block, scope: Scope): Instances {
  const { line } = block;
  const repetition = block.attributes.find(({ name }) => REPETITIONS.includes(name));
  if (!repetition) return { instances: [{ suffix: '', scope }] };

  const instances: Instance[] = [];
  const add = (key: string | number, name: string, value: Node): void =>
    void instances.push({ key, suffix: suffixOf(key), scope: withNames(scope, [name, value]) });
  const outcome = settled(repetition.value, () => {
    const given = known(evaluate(repetition.value, scope));
    if (repetition.name === 'count') {
      const count = asInteger(given);
      if (count < 0) throw new Fault('a count cannot be negative');
      scope.budget.expand(count, line);
      for (let index = 0; index < count; index += 1)
        add(index, 'count', objectNode(new Map([['index', scalarNode(index, line)]]), line));
      return given;
    }
    scope.budget.spend(given.count, line);
    if (given.kind === 'list' && !given.isSet) throw new Fault('a map or a set is needed');
    const pairs = pairsOf(given).map(([key, value]) => [asText(key), entryOf(key, value)] as const);
    scope.budget.expand(pairs.length, line);
    for (const [key, each] of pairs) add(key, 'each', each);
    return given;
  });
  if (outcome.kind === 'unknown') {
    const remark = `This is read as one instance, since its ${repetition.name} is not known${outcome.cause ? `: ${outcome.cause}` : ''}.`;
    return { instances: [{ suffix: '', scope }], remark };
  }
  return {
    instances,
    remark: instances.length > 0 ? undefined : `Skipped: its ${repetition.name} gives no instance.`,
  };
}
