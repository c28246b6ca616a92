import { parse } from '@babel/parser';
import type * as t from '@babel/types';
import { InputError, objectNode, textOf } from '../tree.ts';
import type { Declaration, Program } from './program.ts';
import { changedConstants } from './typescript/changes.ts';
import { createEvaluator, lineOf } from './typescript/evaluate.ts';
import { dottedName, lookUp, nodesIn } from './typescript/scopes.ts';

function parseTypeScript(text: string): t.Program {
  try {
    return parse(text, { sourceType: 'module', plugins: ['typescript'], attachComment: false }).program;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const [, cause = error.message, line] = /^(.*?)\.? \((\d+):\d+\)$/s.exec(error.message) ?? [];
    throw new InputError(`Not valid TypeScript: ${cause}.`, line === undefined ? undefined : Number(line));
  }
}

export function parsePulumi(text: string): Program {
  const nodes = nodesIn(parseTypeScript(text));
  // Each evaluator remembers its constants, so the one that took them all as written is not used again.
  const asWritten = createEvaluator(text);
  const changed = changedConstants(nodes, (node, scope) => asWritten(node, scope).kind === 'scalar');
  for (const binding of changed) binding.value = undefined;

  const evaluate = createEvaluator(text);
  const declarations = nodes.flatMap(({ node, scope }): Declaration | [] => {
    if (node.type !== 'NewExpression') return [];
    const [first, ...rest] = dottedName(node.callee) ?? [];
    const [label, given, options] = node.arguments;
    if (first === undefined || !label) return [];
    const origin = lookUp(scope, first)?.imported ?? first;
    return {
      type: [origin.replaceAll('/', '.'), ...rest].join('.'),
      label: textOf(evaluate(label, scope)) ?? '',
      line: lineOf(node),
      optionsLine: options && lineOf(options),
      arguments: () => (given ? evaluate(given, scope) : objectNode(new Map(), lineOf(node))),
    };
  });
  return { declarations, notes: [] };
}
