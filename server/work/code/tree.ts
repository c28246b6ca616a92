import type { Note } from '#core/api/code.ts';
import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { isObject, type Json, type Scalar } from '#core/json.ts';

/** A file cannot be read. The message gives the cause and never quotes the file, which may hold secrets. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly line: number | undefined;
  /** Set where several files are read. */
  readonly file: string | undefined;

  constructor(message: string, line?: number, file?: string) {
    super(message);
    this.line = line;
    this.file = file;
  }
}

export const noteOf = ({ message, line, file }: InputError): Note => ({
  path: '',
  message,
  severity: 'error',
  line,
  ...(file !== undefined && { file }),
});

export const MAX_DEPTH = 64;
/** 5 MB of real definitions hold about half as many. */
const MAX_VALUES = 500_000;

export const tooDeep = (line?: number): InputError =>
  new InputError(`Nested more than ${MAX_DEPTH} levels deep.`, line);

interface Measured {
  line: number;
  /** Roughly its bytes when written out. An alias or a constant counts each time that it is used. */
  size: number;
  /** How many values it holds, counted in the same way. */
  count: number;
  depth: number;
}

export interface ScalarNode extends Measured {
  kind: 'scalar';
  value: Scalar;
  /** How an unquoted number or word was written, where that could mean something else: `1.30`, `yes`. */
  spelling?: string;
}

export interface ListNode extends Measured {
  kind: 'list';
  items: Node[];
  /** A Terraform set, whose items are their own keys. */
  isSet?: boolean;
}

export interface ObjectNode extends Measured {
  kind: 'object';
  entries: Map<string, Node>;
  /** Parts that could add any entries: a spread, a computed key. */
  gaps: UnknownNode[];
}

/** An expression whose value is not in the file. */
export interface UnknownNode extends Measured {
  kind: 'unknown';
  source: string;
  /** Why, where the expression does not show it. It quotes no value. */
  cause?: string;
  /** For text of which only some pieces are unknown. */
  pieces?: (string | UnknownNode)[];
  /** For the YAML or JSON text of a value that is known in part. */
  encodes?: Node;
}

/** A value from a file of any format, with its line. */
export type Node = ScalarNode | ListNode | ObjectNode | UnknownNode;

export function withinLimits<Checked extends Omit<Measured, 'count'>>(node: Checked): Checked {
  if (node.depth > MAX_DEPTH) throw tooDeep(node.line);
  if (node.size > MAX_FILE_BYTES)
    throw new InputError('Its aliases or references expand to more than 5 MB.', node.line);
  return node;
}

export type Tally = (definition: Node) => Node;

/** Holds the definitions of one file to the limits together, before each is read. */
export function createTally(): Tally {
  const total = { size: 0, count: 0, depth: 0 };
  return (definition) => {
    total.size += definition.size;
    total.count += definition.count;
    withinLimits({ ...total, line: definition.line });
    if (total.count > MAX_VALUES)
      throw new InputError(
        'There are more than 500,000 values, with those that aliases or references repeat.',
        definition.line,
      );
    return definition;
  };
}

function measure(line: number, children: Node[], keys: string[] = []): Measured {
  return withinLimits({
    line,
    size: children.reduce((sum, child) => sum + child.size, keys.join('').length + 1),
    count: children.reduce((sum, child) => sum + child.count, 1),
    depth: children.reduce((most, child) => Math.max(most, child.depth), 0) + 1,
  });
}

export function scalarNode(value: Scalar, line: number, spelling?: string): ScalarNode {
  const size = typeof value === 'string' ? value.length + 1 : 1;
  return withinLimits({ kind: 'scalar', value, line, size, count: 1, depth: 0, spelling });
}

/** A number, with its spelling if writing it again would give other text. */
export const numberNode = (value: number, text: string, line: number): ScalarNode =>
  scalarNode(value, line, String(value) === text ? undefined : text);

export const listNode = (items: Node[], line: number): ListNode => ({
  kind: 'list',
  items,
  ...measure(line, items),
});

export function objectNode(entries: Map<string, Node>, line: number, gaps: UnknownNode[] = []): ObjectNode {
  return {
    kind: 'object',
    entries,
    gaps,
    ...measure(line, [...entries.values(), ...gaps], [...entries.keys()]),
  };
}

export function unknownNode(source: string, line: number): UnknownNode {
  const short = source.slice(0, 400).replaceAll(/\s+/g, ' ');
  return {
    kind: 'unknown',
    source: short.length > 80 ? `${short.slice(0, 79)}…` : short,
    line,
    size: 80,
    count: 1,
    depth: 0,
  };
}

export function addEntry(entries: Map<string, Node>, key: string, value: Node, line: number): void {
  const earlier = entries.get(key);
  if (earlier) throw new InputError(`${JSON.stringify(key)} is already set on line ${earlier.line}.`, line);
  entries.set(key, { ...value, line });
}

export function childNode(node: Node | undefined, key: Scalar): Node | undefined {
  if (node?.kind === 'list') return typeof key === 'number' ? node.items[key] : undefined;
  return node?.kind === 'object' ? node.entries.get(String(key)) : undefined;
}

export const textOf = (node: Node | undefined): string | undefined =>
  node?.kind === 'scalar' && typeof node.value === 'string' ? node.value : undefined;

/** Undefined when any part of it is unknown. */
export function toJson(node: Node): Json | undefined {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'unknown') return undefined;
  if (node.kind === 'list') {
    const items = node.items.map(toJson);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  const entries = [...node.entries].map(([key, child]) => [key, toJson(child)] as const);
  const isKnown = node.gaps.length === 0 && entries.every(([, value]) => value !== undefined);
  return isKnown ? (Object.fromEntries(entries) as Json) : undefined;
}

/** A tree with `change` applied to every value, from the top down. It also gets the changed parent's line. */
export function mapTree(
  node: Node,
  change: (node: Node, parentLine: number) => Node,
  parentLine = node.line,
): Node {
  const changed = change(node, parentLine);
  const below = (child: Node): Node => mapTree(child, change, changed.line);
  if (changed.kind === 'list') return { ...changed, items: changed.items.map(below) };
  if (changed.kind !== 'object') return changed;
  return {
    ...changed,
    entries: new Map([...changed.entries].map(([key, child]) => [key, below(child)])),
    gaps: changed.gaps.map(below).filter((gap) => gap.kind === 'unknown'),
  };
}

export function withoutKeys(node: ObjectNode, keys: string[]): ObjectNode {
  return objectNode(new Map([...node.entries].filter(([key]) => !keys.includes(key))), node.line, node.gaps);
}

export function fromJson(value: Json): Node {
  if (Array.isArray(value)) return listNode(value.map(fromJson), 0);
  if (!isObject(value)) return scalarNode(value, 0);
  return objectNode(new Map(Object.entries(value).map(([key, child]) => [key, fromJson(child)])), 0);
}

/** The parts of a template as one string; undefined unless each is a known scalar. */
export function joined(parts: (Node | undefined)[], line: number): ScalarNode | undefined {
  const texts = parts.map((part) =>
    part?.kind === 'scalar' && part.value !== null ? String(part.value) : undefined,
  );
  if (texts.includes(undefined)) return undefined;
  withinLimits({ line, depth: 0, size: texts.reduce((sum, text) => sum + (text?.length ?? 0), 0) });
  return scalarNode(texts.join(''), line);
}

/** `jsonencode` and `JSON.stringify`. */
export function encodedAsJson(node: Node | undefined): ScalarNode | undefined {
  const value = node && toJson(node);
  return node && value !== undefined ? scalarNode(JSON.stringify(value), node.line) : undefined;
}
