import type * as t from '@babel/types';

export interface Binding {
  /** The expression of a `const` that nothing changes. */
  value?: t.Expression;
  /** What an import names: `@pulumi/spotinst`, or a member of it after a dot. */
  imported?: string;
  scope: Scope;
}

export interface Scope {
  bindings: Map<string, Binding>;
  parent?: Scope;
}

export function lookUp(scope: Scope | undefined, name: string): Binding | undefined {
  return scope && (scope.bindings.get(name) ?? lookUp(scope.parent, name));
}

const isNode = (value: unknown): value is t.Node =>
  typeof value === 'object' && value !== null && 'type' in value && 'start' in value;

const childrenOf = (node: t.Node): t.Node[] => Object.values(node).flat().filter(isNode);

function namesIn(pattern: t.Node): string[] {
  return pattern.type === 'Identifier' ? [pattern.name] : childrenOf(pattern).flatMap(namesIn);
}

/** The names along `a.b.c`; undefined for any other expression. */
export function dottedName(node: t.Node): string[] | undefined {
  if (node.type === 'Identifier') return [node.name];
  if (node.type !== 'MemberExpression' || node.computed || node.property.type !== 'Identifier')
    return undefined;
  return dottedName(node.object)?.concat(node.property.name);
}

function declare(node: t.Node, scope: Scope): void {
  const bind = (name: string, binding?: Partial<Binding>): unknown =>
    scope.bindings.set(name, { scope, ...binding });
  if (node.type === 'ImportDeclaration') {
    for (const specifier of node.specifiers) {
      const member = specifier.type === 'ImportSpecifier' ? namesIn(specifier.imported) : [];
      bind(specifier.local.name, { imported: [node.source.value, ...member].join('.') });
    }
  } else if (node.type === 'VariableDeclaration') {
    for (const { id, init } of node.declarations) {
      const isConstant = node.kind === 'const' && id.type === 'Identifier';
      for (const name of namesIn(id)) bind(name, isConstant && init ? { value: init } : undefined);
    }
  } else if ('params' in node && Array.isArray(node.params)) {
    for (const name of node.params.flatMap(namesIn)) bind(name);
  }
}

const MUTATORS = ['push', 'pop', 'shift', 'unshift', 'splice', 'sort', 'reverse', 'fill'];

/** The expression that a node changes in place, if it does. */
function mutatedBy(node: t.Node): t.Node | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete'))
    return node.argument;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  if (dottedName(node.callee)?.join('.') === 'Object.assign') return node.arguments[0];
  return MUTATORS.includes(namesIn(node.callee.property)[0] ?? '') ? node.callee.object : undefined;
}

/** A constant that is changed in place has no value that we can know, nor has one that it is another name for. */
function forget(node: t.Node, scope: Scope): void {
  if (node.type === 'MemberExpression') return forget(node.object, scope);
  if (node.type === 'TSAsExpression' || node.type === 'TSNonNullExpression')
    return forget(node.expression, scope);
  const binding = node.type === 'Identifier' ? lookUp(scope, node.name) : undefined;
  const value = binding?.value;
  if (!value) return;
  binding.value = undefined;
  forget(value, binding.scope);
}

/** Every `new` expression in a program, with the names that it can see. */
export function constructionsIn(program: t.Program): { node: t.NewExpression; scope: Scope }[] {
  const constructions: { node: t.NewExpression; scope: Scope }[] = [];
  const mutations: [t.Node, Scope][] = [];

  function visit(node: t.Node, outer: Scope): void {
    const opensScope = 'params' in node || /^(?:BlockStatement|For\w*Statement)$/.test(node.type);
    const scope: Scope = opensScope ? { bindings: new Map(), parent: outer } : outer;
    declare(node, scope);
    const mutated = mutatedBy(node);
    if (mutated) mutations.push([mutated, scope]);
    if (node.type === 'NewExpression') constructions.push({ node, scope });
    for (const child of childrenOf(node)) visit(child, scope);
  }

  visit(program, { bindings: new Map() });
  for (const [node, scope] of mutations) forget(node, scope);
  return constructions;
}
