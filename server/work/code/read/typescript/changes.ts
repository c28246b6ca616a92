import type * as t from '@babel/types';
import { childrenOf, dottedName, lookUp, type Binding, type Placed, type Scope } from './scopes.ts';

const MUTATORS = ['push', 'pop', 'shift', 'unshift', 'splice', 'sort', 'reverse', 'fill', 'copyWithin'];

/** The object that a node changes in place, if it does. */
function changedBy(node: t.Node): t.Node | undefined {
  const owner = (target: t.Node): t.Node | undefined =>
    target.type === 'MemberExpression' ? target.object : undefined;
  if (node.type === 'AssignmentExpression') return owner(node.left);
  if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete'))
    return owner(node.argument);
  if (node.type !== 'CallExpression' && node.type !== 'OptionalCallExpression') return undefined;
  const { callee } = node;
  if (callee.type !== 'MemberExpression' && callee.type !== 'OptionalMemberExpression') return undefined;
  if (dottedName(callee)?.join('.') === 'Object.assign') return node.arguments[0];
  return MUTATORS.includes(dottedName(callee.property)?.[0] ?? '') ? callee.object : undefined;
}

/** What a node hands to names that we do not follow: parameters, loop variables, a `let`, a pattern. */
function handedOnBy(node: t.Node): t.Node[] {
  switch (node.type) {
    case 'CallExpression':
      return [...node.arguments, node.callee];
    case 'ForOfStatement':
    case 'AssignmentExpression':
      return [node.right];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id, init }) =>
        init && (node.kind !== 'const' || id.type !== 'Identifier') ? init : [],
      );
    default:
      return [];
  }
}

/** The expressions whose objects `node` may be, or hold. */
function sourcesOf(node: t.Node): t.Node[] {
  if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') return [node.object];
  if (node.type === 'ObjectProperty') return [node.value];
  return 'params' in node || node.type === 'NewExpression' ? [] : childrenOf(node);
}

/**
 * The constants whose objects the program may change, so that their literals are not their values. When it changes
 * an object under a name that we do not follow, that could be any of those that it hands on.
 */
export function changedConstants(
  program: Placed[],
  isScalar: (node: t.Node, scope: Scope) => boolean,
): Set<Binding> {
  const reached = new Set<Binding>();

  function reach(node: t.Node, scope: Scope): void {
    const isReference = node.type === 'Identifier' || node.type === 'MemberExpression';
    if (isReference && isScalar(node, scope)) return;
    if (node.type !== 'Identifier') return sourcesOf(node).forEach((source) => reach(source, scope));
    const binding = lookUp(scope, node.name);
    if (!binding || binding.imported !== undefined || reached.has(binding)) return;
    reached.add(binding);
    if (binding.value) reach(binding.value, binding.scope);
  }

  for (const { node, scope } of program) {
    const changed = changedBy(node);
    if (changed) reach(changed, scope);
  }
  if ([...reached].some(({ value }) => !value)) {
    for (const { node, scope } of program) for (const handed of handedOnBy(node)) reach(handed, scope);
  }
  return reached;
}
