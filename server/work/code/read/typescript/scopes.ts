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

export const childrenOf = (node: t.Node): t.Node[] => Object.values(node).flat().filter(isNode);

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

/** A node with the names that it can see. */
export interface Placed {
  node: t.Node;
  scope: Scope;
}

/** Every node of a program, in the order of writing. */
export function nodesIn(program: t.Program): Placed[] {
  const nodes: Placed[] = [];

  function visit(node: t.Node, outer: Scope): void {
    const opensScope = 'params' in node || /^(?:BlockStatement|For\w*Statement)$/.test(node.type);
    const scope: Scope = opensScope ? { bindings: new Map(), parent: outer } : outer;
    declare(node, scope);
    nodes.push({ node, scope });
    for (const child of childrenOf(node)) visit(child, scope);
  }

  visit(program, { bindings: new Map() });
  return nodes;
}
