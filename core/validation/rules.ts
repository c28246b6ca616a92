import { isObject, own, type Json } from '../json.ts';
import { toPointer, type Pointer } from '../pointer.ts';
import type { Rule } from '../schema/annotations.ts';
import type { Schema } from '../schema/types.ts';
import type { Checker } from './checker.ts';
import type { RuleInput } from './engine.ts';
import { deferredFault, NO_FAULTS, type Fault } from './fault.ts';
import { holdsKept, isHidden } from './hidden.ts';
import { someSchema } from './search.ts';

/** `.a.b` or `['a.b']` as a pointer. */
function fieldPointer(fieldPath: string): Pointer {
  const steps = fieldPath.matchAll(/\.?\['((?:[^'\\]|\\.)*)'\]|\.?([^.[]+)/g);
  return toPointer([...steps].map(([, quoted, plain]) => quoted?.replaceAll(/\\(.)/g, '$1') ?? plain ?? ''));
}

function messageOf(checker: Checker, rule: Rule, input: RuleInput): string {
  // A computed message could repeat a secret.
  if (rule.messageExpression !== undefined && !someSchema(checker.root, input.schema, isHidden)) {
    const outcome = checker.engine?.compileRule(rule.messageExpression)?.run(input);
    if (outcome?.kind === 'value' && typeof outcome.value === 'string' && outcome.value.trim())
      return outcome.value;
  }
  return staticMessage(rule);
}

const staticMessage = (rule: Rule): string => rule.message ?? `Must satisfy the rule ${rule.rule.trim()}`;

/** Whether both have the very same value at the end of `keys`, with nothing but objects on the way to it. */
function sameAlong(keys: string[], one: Json | undefined, other: Json | undefined): boolean {
  for (const key of keys) {
    if (one === other || !isObject(one) || !isObject(other)) break;
    [one, other] = [own(one, key), own(other, key)];
  }
  return one === other;
}

/** `misshapen`: the value already has a fault that could trip a rule. */
type RuleCheck = (self: Json, oldSelf: Json | undefined, misshapen: boolean) => readonly Fault[];

/** Finds the faults from a node's CEL rules. A rule that held is not run again until a value that it uses changes. */
export function compileRules(checker: Checker, schema: Schema): RuleCheck {
  const { engine, root } = checker;
  const rules = schema['x-kubernetes-validations'];
  if (!engine || !rules) return () => NO_FAULTS;
  const heldFor = new Map<Rule, Json>();

  return (self, oldSelf, misshapen) =>
    self === null
      ? NO_FAULTS
      : rules.flatMap((rule): Fault | [] => {
          const optionalOldSelf = rule.optionalOldSelf === true;
          const program = engine.compileRule(rule.rule);
          const isTransition = program?.usesOldSelf ?? /\boldSelf\b/.test(rule.rule);
          if (isTransition && !optionalOldSelf && (oldSelf ?? null) === null) return [];
          if (!program) return deferredFault('rule');

          const held = heldFor.get(rule);
          if (held !== undefined && program.paths.every((keys) => sameAlong(keys, held, self))) return [];

          const input = { root, schema, self, oldSelf, optionalOldSelf };
          const outcome = program.run(input);
          if (outcome.kind === 'value' && outcome.value === true && !isTransition) heldFor.set(rule, self);
          if (outcome.kind === 'value' ? outcome.value === true : misshapen) return [];
          if (outcome.kind === 'unsupported' || holdsKept(self, program.reads)) return deferredFault('rule');

          const missing = outcome.kind === 'error' ? outcome.missing : undefined;
          return {
            keyword: isTransition ? 'transition' : 'rule',
            path: fieldPointer(rule.fieldPath ?? ''),
            message:
              messageOf(checker, rule, input) + (missing ? ` (this rule needs ${missing} to be set)` : ''),
            redactedMessage: staticMessage(rule),
            severity: rule.severity ?? 'error',
            reads: rule.fieldPath === undefined ? program.mentions : undefined,
          };
        });
}
