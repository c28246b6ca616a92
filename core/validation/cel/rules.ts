import { isCelError, plan, type CelError, type CelValue } from '@bufbuild/cel';
import type { Json } from '../../json.ts';
import { resolve } from '../../schema/resolve.ts';
import type { Outcome, Program, RuleEngine } from '../engine.ts';
import { meterLoops, withinBudget } from './budget.ts';
import { cached } from './cache.ts';
import { environment } from './environment.ts';
import { UNSUPPORTED } from './kit.ts';
import { optional } from './optionals.ts';
import { pathsFromSelf } from './paths.ts';
import { compilePattern } from './regex.ts';
import { nodesOf, parseRule, type Expression } from './syntax.ts';
import { toCel } from './values.ts';

const OUR_SHORTCOMING = new RegExp(
  `${UNSUPPORTED}|unbound function|no matching overload|unresolved attribute|unknown type`,
);

function errorOutcome({ message }: CelError, mentions: ReadonlySet<string>): Outcome {
  if (OUR_SHORTCOMING.test(message)) return { kind: 'unsupported' };
  const missing = /^field not found: (.*)/.exec(message)?.[1];
  // Only a name from the rule's own text is repeated: any other came from the value.
  return { kind: 'error', missing: missing !== undefined && mentions.has(missing) ? missing : undefined };
}

function toProgram(expression: Expression): Program {
  const paths = pathsFromSelf(expression);
  meterLoops(expression);
  const evaluate = plan(environment, expression);
  const mentions = new Set<string>();
  const reads = new Set<string>();
  let usesOldSelf = false;
  for (const { exprKind } of nodesOf(expression)) {
    if (exprKind.case === 'identExpr') usesOldSelf ||= exprKind.value.name === 'oldSelf';
    if (exprKind.case !== 'selectExpr') continue;
    mentions.add(exprKind.value.field);
    if (!exprKind.value.testOnly) reads.add(exprKind.value.field);
  }
  return {
    usesOldSelf,
    mentions,
    reads,
    paths,
    run({ root, schema, self, oldSelf, optionalOldSelf }) {
      const convert = (json: Json): CelValue => toCel(root, resolve(root, schema), json);
      const old = usesOldSelf && oldSelf !== undefined ? convert(oldSelf) : undefined;
      const variables = {
        self: convert(self),
        oldSelf: optionalOldSelf ? optional.wrap(old) : (old ?? null),
      };
      const value = withinBudget(() => evaluate(variables));
      if (value === undefined) return { kind: 'unsupported' };
      return isCelError(value) ? errorOutcome(value, mentions) : { kind: 'value', value };
    },
  };
}

/** CEL as an API server evaluates it in `x-kubernetes-validations`, and RE2 for patterns. */
export const celRules: RuleEngine = {
  compilePattern,
  compileRule: cached((source) => {
    try {
      return toProgram(parseRule(source));
    } catch {
      return undefined;
    }
  }),
};
