import { own } from '#core/json.ts';
import { scalarNode, type Node } from '../../tree.ts';
import { asNumber, computed, Fault, identityOf, known, NotKnown } from './values.ts';

const ON_NUMBERS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

function areEqual(left: Node, right: Node): boolean {
  if (known(left).kind !== known(right).kind || identityOf(left) !== identityOf(right)) return false;
  // An empty list(string) is not equal to [], and values do not carry their types here.
  if (left.kind !== 'scalar') throw new NotKnown('Terraform compares lists and maps by their types too');
  return true;
}

/** Every operator between two values but `&&` and `||`, which may not need both. */
export function operate(operator: string, left: Node, right: Node, line: number): Node {
  const onNumbers = own(ON_NUMBERS, operator);
  if (!onNumbers) return scalarNode(areEqual(left, right) === (operator === '=='), line);
  const result = onNumbers(asNumber(left), asNumber(right));
  if (typeof result === 'boolean') return scalarNode(result, line);
  if (operator === '/' && Number.isNaN(result)) throw new Fault('zero is divided by zero');
  return computed(result, line);
}
