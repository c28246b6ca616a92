// Terraform's conversions between values, and the two ways in which an expression has none.
import {
  listNode,
  objectNode,
  scalarNode,
  toJson,
  withinLimits,
  type ListNode,
  type Node,
  type ScalarNode,
  type UnknownNode,
} from '../../tree.ts';

/** Terraform itself would fail here, which is what `try` and `can` ask about. The message quotes no value. */
export class Fault extends Error {
  override readonly name = 'Fault';
}

/** Terraform would have a value, but these files do not give it. A message says why, and quotes no value. */
export class NotKnown extends Error {
  override readonly name = 'NotKnown';
}

export const isNull = (node: Node | undefined): boolean => node?.kind === 'scalar' && node.value === null;

export function known(node: Node | undefined): Exclude<Node, UnknownNode> {
  if (!node) throw new Fault('an argument is missing');
  if (node.kind === 'unknown') throw new NotKnown(node.cause);
  return node;
}

export function asText(node: Node | undefined): string {
  const value = known(node);
  if (value.kind !== 'scalar' || value.value === null) throw new Fault('text is needed');
  if (typeof value.value !== 'number') return String(value.value);
  return value.value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 21 });
}

export function asNumber(node: Node | undefined): number {
  const given = known(node);
  const value = given.kind === 'scalar' ? given.value : null;
  if (typeof value === 'number') return value;
  if (typeof value === 'string' && /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(value))
    return Number(value);
  throw new Fault('a number is needed');
}

export function asInteger(node: Node | undefined): number {
  const number = asNumber(node);
  if (!Number.isInteger(number)) throw new Fault('a whole number is needed');
  return number;
}

export function asBoolean(node: Node | undefined): boolean {
  const given = known(node);
  const value = given.kind === 'scalar' ? given.value : null;
  if (value === true || value === 'true' || value === '1') return true;
  if (value === false || value === 'false' || value === '0') return false;
  throw new Fault('true or false is needed');
}

export function asItems(node: Node | undefined): Node[] {
  const value = known(node);
  if (value.kind !== 'list') throw new Fault('a list is needed');
  return value.items;
}

/** By code point, as Terraform orders keys. */
export const inOrder = (a: string, b: string): number =>
  /[\ud800-\udfff]/.test(a + b)
    ? Buffer.compare(Buffer.from(a), Buffer.from(b))
    : Number(a > b) - Number(a < b);

/** Every entry, in Terraform's order. */
export function asEntries(node: Node | undefined): [string, Node][] {
  const value = known(node);
  if (value.kind !== 'object') throw new Fault('a map is needed');
  if (value.gaps.length > 0) throw new NotKnown();
  return [...value.entries].toSorted(([a], [b]) => inOrder(a, b));
}

/** The keys and values that a loop goes through. */
export function pairsOf(node: Node): [key: Node, value: Node][] {
  if (node.kind === 'list')
    return node.items.map((item, index) => [node.isSet ? item : scalarNode(index, item.line), item]);
  return asEntries(node).map(([key, value]) => [scalarNode(key, value.line), value]);
}

/** Terraform's numbers are exact where a double is not: 0.1 + 0.2 is 0.3. */
export function computed(number: number, line: number): ScalarNode {
  if (!(Math.abs(number) <= Number.MAX_SAFE_INTEGER)) throw new NotKnown('the number is too large');
  const short = Number(number.toPrecision(12));
  const isNoise = !Number.isInteger(number) && short === Number(number.toPrecision(15));
  return scalarNode((isNoise ? short : number) + 0, line);
}

/** Refuses text that would be too long before it is built. */
export const reserve = (size: number, line: number): void => void withinLimits({ size, line, depth: 0 });

/** The same for equal values, and as `jsonencode` writes it but for the escapes. */
export function identityOf(node: Node): string {
  const value = known(node);
  if (value.kind === 'scalar')
    return typeof value.value === 'number' ? asText(value) : JSON.stringify(value.value);
  if (value.kind === 'list') return `[${value.items.map(identityOf).join(',')}]`;
  return `{${asEntries(value)
    .map(([key, child]) => `${JSON.stringify(key)}:${identityOf(child)}`)
    .join(',')}}`;
}

export const isWhollyKnown = (node: Node): boolean => toJson(node) !== undefined;

export const isText = (node: Node | undefined): boolean =>
  node?.kind === 'scalar' && typeof node.value === 'string';

/** The values of a list or a map have one type, so numbers and booleans become text where there is any. */
export function unified(items: Node[]): Node[] {
  if (!items.some(isText)) return items;
  return items.map((item) =>
    item.kind === 'scalar' && !isNull(item) ? scalarNode(asText(item), item.line) : item,
  );
}

export const distinct = (items: Node[]): Node[] => [
  ...new Map(items.map((item) => [identityOf(item), item])).values(),
];

export function setOf(items: Node[], line: number): ListNode {
  const order = (a: Node, b: Node): number => {
    if (a.kind !== 'scalar' || b.kind !== 'scalar' || isNull(a) || isNull(b)) return 0;
    return typeof a.value === 'string' ? inOrder(a.value, asText(b)) : Number(a.value) - Number(b.value);
  };
  return { ...listNode(distinct(unified(items)).toSorted(order), line), isSet: true };
}

export function mapOf(entries: [string, Node][], line: number, gaps: UnknownNode[] = []): Node {
  const values = unified(entries.map(([, value]) => value));
  return objectNode(new Map(entries.map(([key, value], index) => [key, values[index] ?? value])), line, gaps);
}

/** `target[key]` and `target.key`. */
export function elementAt(target: Node, key: Node): Node {
  const holder = known(target);
  if (holder.kind === 'scalar' || (holder.kind === 'list' && holder.isSet))
    throw new Fault('this has no elements to pick from');
  const found = holder.kind === 'list' ? holder.items[asInteger(key)] : holder.entries.get(asText(key));
  if (found) return found;
  throw holder.kind === 'object' && holder.gaps.length > 0
    ? new NotKnown()
    : new Fault('there is no such element');
}
