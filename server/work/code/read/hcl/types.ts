import { listNode, objectNode, scalarNode, type Node } from '../../tree.ts';
import { weightOf } from './budget.ts';
import { evaluate, type Scope } from './evaluate.ts';
import type { Expression } from './syntax.ts';
import {
  asBoolean,
  asItems,
  asNumber,
  asText,
  Fault,
  isNull,
  isWhollyKnown,
  mapOf,
  NotKnown,
  setOf,
  unified,
} from './values.ts';

const notUnderstood = (): NotKnown => new NotKnown("the variable's type is not understood");

/** A value as a variable of this type holds it: converted, and with the defaults of `optional(…)` filled in. */
export function converted(value: Node, type: Expression, scope: Scope): Node {
  if (value.kind === 'unknown' || isNull(value)) return value;
  const { line } = value;
  scope.budget.spend(1, line);
  // Terraform 0.11 wrote types in quotes.
  const name = type.kind === 'name' || type.kind === 'call' ? type.name : type.source.slice(1, -1);
  const [inner] = type.kind === 'call' ? type.operands : [];
  const each = (item: Node): Node => (inner ? converted(item, inner, scope) : item);
  switch (name) {
    case 'any':
      return value;
    case 'string':
      return scalarNode(asText(value), line, value.kind === 'scalar' ? value.spelling : undefined);
    case 'number':
      return scalarNode(asNumber(value), line);
    case 'bool':
      return scalarNode(asBoolean(value), line);
    case 'list':
      return listNode(unified(asItems(value).map(each)), line);
    case 'set': {
      scope.budget.spend(weightOf(value), line);
      const items = asItems(value).map(each);
      return items.every(isWhollyKnown) ? setOf(items, line) : { ...listNode(items, line), isSet: true };
    }
    case 'map':
      if (value.kind !== 'object') throw new Fault('a map is needed');
      return mapOf(
        [...value.entries].map(([key, item]) => [key, each(item)]),
        line,
        value.gaps,
      );
    case 'tuple': {
      if (inner?.kind !== 'tuple') throw notUnderstood();
      const items = asItems(value);
      if (items.length !== inner.items.length) throw new Fault('the tuple has another length than its type');
      return listNode(
        inner.items.map((itemType, index) => converted(items[index] ?? value, itemType, scope)),
        line,
      );
    }
    case 'object':
      if (inner?.kind !== 'object') throw notUnderstood();
      return objectOfType(value, inner.pairs, scope);
    default:
      throw notUnderstood();
  }
}

function objectOfType(value: Node, attributes: [Expression, Expression][], scope: Scope): Node {
  if (value.kind !== 'object') throw new Fault('an object is needed');
  const entries = attributes.map(([key, declared]): [string, Node] => {
    const name = asText(evaluate(key, scope));
    const isOptional = declared.kind === 'call' && declared.name === 'optional';
    const [type = declared, fallback] = isOptional ? declared.operands : [];
    const given = value.entries.get(name) ?? value.gaps[0];
    if (!given && !isOptional) throw new Fault(`the attribute ${JSON.stringify(name)} is required`);
    const chosen = fallback && (!given || isNull(given)) ? evaluate(fallback, scope) : given;
    return [name, chosen ? converted(chosen, type, scope) : scalarNode(null, value.line)];
  });
  return objectNode(new Map(entries), value.line);
}
