import type * as t from '@babel/types';
import {
  addEntry,
  childNode,
  encodedAsJson,
  joined,
  listNode,
  numberNode,
  objectNode,
  scalarNode,
  textOf,
  unknownNode,
  withinLimits,
  type Node,
  type UnknownNode,
} from '../../tree.ts';
import { createConstants } from '../program.ts';
import { dottedName, lookUp, type Binding, type Scope } from './scopes.ts';

export const lineOf = (node: t.Node): number => node.loc?.start.line ?? 1;

/** Works out what literals and constants amount to. Nothing is run. */
export function createEvaluator(text: string): (node: t.Node, scope: Scope) => Node {
  const constant = createConstants<Binding>();
  const unknown = (node: t.Node): UnknownNode =>
    unknownNode(text.slice(node.start ?? 0, node.end ?? 0), lineOf(node));

  function evaluate(node: t.Node, scope: Scope): Node {
    const value = tryToEvaluate(node, scope);
    return value && value.kind !== 'unknown' ? { ...value, line: lineOf(node) } : unknown(node);
  }

  function tryToEvaluate(node: t.Node, scope: Scope): Node | undefined {
    const line = lineOf(node);
    switch (node.type) {
      case 'StringLiteral':
      case 'BooleanLiteral':
        return scalarNode(node.value, line);
      case 'NumericLiteral':
        return numberNode(node.value, unknown(node).source, line);
      case 'NullLiteral':
        return scalarNode(null, line);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
        return evaluate(node.expression, scope);
      case 'TemplateLiteral':
        return template(node, scope);
      case 'TaggedTemplateExpression':
        return dottedName(node.tag)?.at(-1) === 'interpolate' ? template(node.quasi, scope) : undefined;
      case 'UnaryExpression':
        return node.operator === '-' && node.argument.type === 'NumericLiteral'
          ? scalarNode(-node.argument.value, line)
          : undefined;
      case 'BinaryExpression': {
        const sides = node.operator === '+' ? [evaluate(node.left, scope), evaluate(node.right, scope)] : [];
        return sides.some((side) => textOf(side) !== undefined) ? joined(sides, line) : undefined;
      }
      case 'LogicalExpression':
        return node.operator !== '&&' && readsConfig(node.left, scope)
          ? evaluate(node.right, scope)
          : undefined;
      case 'Identifier':
        return node.name === 'undefined' ? scalarNode(null, line) : named(lookUp(scope, node.name), line);
      case 'MemberExpression':
        return member(node, scope);
      case 'ArrayExpression':
        return list(node, scope);
      case 'ObjectExpression':
        return object(node, scope);
      case 'CallExpression':
        return called(node, scope);
      default:
        return undefined;
    }
  }

  function named(binding: Binding | undefined, line: number): Node | undefined {
    const value = binding?.value;
    return value && constant(binding, line, () => evaluate(value, binding.scope));
  }

  function template({ quasis, expressions, loc }: t.TemplateLiteral, scope: Scope): Node | undefined {
    const parts = quasis.flatMap((quasi, index) => {
      const expression = expressions[index];
      return [
        scalarNode(quasi.value.cooked ?? '', lineOf(quasi)),
        ...(expression ? [evaluate(expression, scope)] : []),
      ];
    });
    return joined(parts, loc?.start.line ?? 1);
  }

  const keyOf = (key: t.Node, computed: boolean, scope: Scope): Node =>
    !computed && key.type === 'Identifier' ? scalarNode(key.name, lineOf(key)) : evaluate(key, scope);

  function member(node: t.MemberExpression, scope: Scope): Node | undefined {
    const key = keyOf(node.property, node.computed, scope);
    if (key.kind !== 'scalar') return undefined;
    const target = evaluate(node.object, scope);
    // Pulumi's converter writes `{…}[0]` for a block that Terraform had as an attribute, and means the object.
    return node.object.type === 'ObjectExpression' && key.value === 0 ? target : childNode(target, key.value);
  }

  function list(node: t.ArrayExpression, scope: Scope): Node {
    const parts = node.elements.map((element): Node => {
      if (element?.type !== 'SpreadElement')
        return listNode([element ? evaluate(element, scope) : unknown(node)], lineOf(node));
      const spread = evaluate(element.argument, scope);
      return spread.kind === 'list' ? spread : unknown(element);
    });
    withinLimits({ line: lineOf(node), depth: 0, size: parts.reduce((sum, { size }) => sum + size, 0) });
    return listNode(
      parts.flatMap((part) => (part.kind === 'list' ? part.items : part)),
      lineOf(node),
    );
  }

  function object(node: t.ObjectExpression, scope: Scope): Node {
    const entries = new Map<string, Node>();
    const written = new Map<string, Node>();
    const gaps = new Set<UnknownNode>();
    for (const property of node.properties) {
      const spread = property.type === 'SpreadElement' ? evaluate(property.argument, scope) : undefined;
      const key =
        property.type === 'ObjectProperty' ? keyOf(property.key, property.computed, scope) : undefined;
      if (spread?.kind === 'object') {
        for (const [name, value] of spread.entries) entries.set(name, value);
        for (const gap of spread.gaps) gaps.add(gap);
      } else if (property.type === 'ObjectProperty' && key?.kind === 'scalar') {
        const value = { ...evaluate(property.value, scope), line: lineOf(property) };
        addEntry(written, String(key.value), value, value.line);
        entries.set(String(key.value), value);
      } else {
        gaps.add(unknown(property.type === 'SpreadElement' ? property : property.key));
      }
    }
    return objectNode(entries, lineOf(node), [...gaps]);
  }

  function called(
    { callee, arguments: [operand, ...rest] }: t.CallExpression,
    scope: Scope,
  ): Node | undefined {
    if (!operand || rest.length > 0) return undefined;
    const name = dottedName(callee)?.join('.');
    if (name === 'JSON.stringify') return encodedAsJson(evaluate(operand, scope));
    return name === 'pulumi.secret' || name === 'pulumi.output' ? evaluate(operand, scope) : undefined;
  }

  return evaluate;
}

/** `config.get("name")`, which with `?? value` is Pulumi's variable with a default. */
function readsConfig(node: t.Node, scope: Scope): boolean {
  const [owner = '', method = ''] = (node.type === 'CallExpression' && dottedName(node.callee)) || [];
  const made = lookUp(scope, owner)?.value;
  return (
    method.startsWith('get') && made?.type === 'NewExpression' && dottedName(made.callee)?.at(-1) === 'Config'
  );
}
