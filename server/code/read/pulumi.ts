import { parse } from '@babel/parser';
import type * as t from '@babel/types';
import { InputError, objectNode, textOf } from '../tree.ts';
import type { Declaration, Program } from './program.ts';
import { createEvaluator, lineOf } from './typescript/evaluate.ts';
import { constructionsIn, dottedName, lookUp } from './typescript/scopes.ts';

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
  const evaluate = createEvaluator(text);
  const declarations = constructionsIn(parseTypeScript(text)).flatMap(({ node, scope }): Declaration | [] => {
    const [first, ...rest] = dottedName(node.callee) ?? [];
    const [label, given] = node.arguments;
    if (first === undefined || !label) return [];
    const origin = lookUp(scope, first)?.imported ?? first;
    return {
      type: [origin.replaceAll('/', '.'), ...rest].join('.'),
      label: textOf(evaluate(label, scope)) ?? '',
      line: lineOf(node),
      arguments: () => (given ? evaluate(given, scope) : objectNode(new Map(), lineOf(node))),
    };
  });
  return { declarations, notes: [] };
}
