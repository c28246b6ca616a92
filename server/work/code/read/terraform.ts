import type { Note } from '#core/api/code.ts';
import {
  addEntry,
  childNode,
  encodedAsJson,
  InputError,
  joined,
  listNode,
  numberNode,
  objectNode,
  scalarNode,
  textOf,
  unknownNode,
  type Node,
  type UnknownNode,
} from '../tree.ts';
import { parseHcl } from './hcl/parse.ts';
import type { Block, Body, Expression } from './hcl/syntax.ts';
import { createConstants, type Program } from './program.ts';

const TOP_LEVEL_BLOCKS = [
  'terraform',
  'provider',
  'variable',
  'locals',
  'resource',
  'data',
  'ephemeral',
  'module',
  'output',
  'import',
  'moved',
  'removed',
  'check',
  'action',
];

/** `local.name` and `var.name`, for those that the file gives a value. */
function definitionsIn(file: Body): Map<string, Expression> {
  const definitions = new Map<string, Expression>();
  for (const { type, labels, attributes } of file.blocks) {
    for (const { name, value, line } of attributes) {
      const isDefault = type === 'variable' && name === 'default';
      if (type !== 'locals' && !isDefault) continue;
      const reference = isDefault ? `var.${labels[0]}` : `local.${name}`;
      if (definitions.has(reference)) throw new InputError(`${reference} is defined twice.`, line);
      definitions.set(reference, value);
    }
  }
  return definitions;
}

function createEvaluator(file: Body): (expression: Expression) => Node {
  const definitions = definitionsIn(file);
  const constant = createConstants<Expression>();

  function evaluate(expression: Expression): Node {
    const { line, source } = expression;
    const value = tryToEvaluate(expression);
    return value && value.kind !== 'unknown' ? { ...value, line } : unknownNode(source, line);
  }

  function tryToEvaluate(expression: Expression): Node | undefined {
    const { line } = expression;
    switch (expression.kind) {
      case 'literal':
        return typeof expression.value === 'number'
          ? numberNode(expression.value, expression.source, line)
          : scalarNode(expression.value, line);
      case 'template': {
        const parts = expression.parts.map((part) =>
          typeof part === 'string' ? scalarNode(part, line) : evaluate(part),
        );
        // "${x}" is x itself, whatever its type.
        return parts.length === 1 ? parts[0] : joined(parts, line);
      }
      case 'tuple':
        return listNode(expression.items.map(evaluate), line);
      case 'object':
        return objectOf(expression.pairs, line);
      case 'access':
        return accessed(expression.target, expression.keys.map(evaluate));
      case 'call':
        return called(expression.name, expression.operands);
      default:
        return undefined;
    }
  }

  function objectOf(pairs: [Expression, Expression][], line: number): Node {
    const entries = new Map<string, Node>();
    const gaps: UnknownNode[] = [];
    for (const [key, value] of pairs) {
      const name = textOf(joined([evaluate(key)], key.line));
      if (name === undefined) gaps.push(unknownNode(key.source, key.line));
      else addEntry(entries, name, evaluate(value), key.line);
    }
    return objectNode(entries, line, gaps);
  }

  function accessed(target: Expression, keys: Node[]): Node | undefined {
    const step = (node: Node | undefined, key: Node): Node | undefined =>
      key.kind === 'scalar' ? childNode(node, key.value) : undefined;
    if (target.kind !== 'name') return keys.reduce(step, evaluate(target));
    const definition = definitions.get(`${target.name}.${textOf(keys[0])}`);
    return (
      definition &&
      keys.slice(1).reduce(
        step,
        constant(definition, target.line, () => evaluate(definition)),
      )
    );
  }

  function called(name: string, [operand, ...rest]: Expression[]): Node | undefined {
    if (!operand || rest.length > 0) return undefined;
    if (name === 'jsonencode') return encodedAsJson(evaluate(operand));
    const text = name === 'base64encode' ? textOf(evaluate(operand)) : undefined;
    return text === undefined ? undefined : scalarNode(Buffer.from(text).toString('base64'), operand.line);
  }

  return evaluate;
}

/** Attributes as they are, and the blocks of each type as a list. */
function argumentsOf(block: Block, evaluate: (expression: Expression) => Node): Node {
  const entries = new Map<string, Node>();
  for (const { name, value, line } of block.attributes) addEntry(entries, name, evaluate(value), line);
  const lists = new Map<string, Node[]>();
  for (const child of block.blocks) {
    const name = child.type === 'dynamic' ? (child.labels[0] ?? '') : child.type;
    const items = lists.get(name) ?? [];
    items.push(
      child.type === 'dynamic' ? unknownNode(`dynamic "${name}"`, child.line) : argumentsOf(child, evaluate),
    );
    lists.set(name, items);
  }
  for (const [name, items] of lists) {
    const line = items[0]?.line ?? block.line;
    addEntry(entries, name, listNode(items, line), line);
  }
  return objectNode(entries, block.line);
}

/** The ids of `import` blocks, by the address of their resource. */
function importIdsIn(
  file: Body,
  evaluate: (expression: Expression) => Node,
): Map<string, string | undefined> {
  const entries = file.blocks
    .filter(({ type }) => type === 'import')
    .flatMap(({ attributes }): [string, string | undefined][] => {
      const [to, id] = ['to', 'id'].map((key) => attributes.find(({ name }) => name === key)?.value);
      return to && id ? [[to.source, textOf(evaluate(id))]] : [];
    });
  return new Map(entries);
}

export function parseTerraform(text: string): Program {
  const file = parseHcl(text);
  const evaluate = createEvaluator(file);
  const strays = [...file.attributes, ...file.blocks.filter(({ type }) => !TOP_LEVEL_BLOCKS.includes(type))];
  const importIds = importIdsIn(file, evaluate);
  const blocksOf = (wanted: string): Block[] => file.blocks.filter(({ type }) => type === wanted);
  return {
    declarations: blocksOf('resource').map((block) => ({
      type: block.labels[0] ?? '',
      label: block.labels[1] ?? '',
      line: block.line,
      importId: importIds.get(block.labels.join('.')),
      arguments: () => argumentsOf(block, evaluate),
    })),
    notes: [
      ...strays.map((stray): Note => ({
        path: '',
        line: stray.line,
        severity: 'error',
        message: `Not valid Terraform: ${'name' in stray ? stray.name : stray.type} is outside any resource, so it is left out.`,
      })),
      ...blocksOf('module').map(({ line }): Note => ({
        path: '',
        line,
        severity: 'warning',
        message: "Skipped: a module's resources are in its own files.",
      })),
    ],
  };
}
