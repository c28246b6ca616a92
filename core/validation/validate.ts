import { isError, type Issue } from '../issue.ts';
import type { JsonObject } from '../json.ts';
import type { Pointer } from '../pointer.ts';
import type { Schema } from '../schema/types.ts';
import { downgradeUntouchedErrors, immutableFaults } from './changes.ts';
import { compile } from './compile.ts';
import type { RuleEngine } from './engine.ts';
import { distinct, type Fault } from './fault.ts';
import { withKept } from './hidden.ts';
import { manifestFaults } from './kubernetes/manifest.ts';
import type { Check } from './memo.ts';
import { atNamedField, toIssue } from './present.ts';
import { someSchema } from './search.ts';

export type { RuleEngine };

export interface ValidationContext {
  /** The document as it was opened. Absent for a new one. */
  base?: JsonObject;
  /** Whether each hidden value is set, although it is absent from both documents. */
  secrets?: Record<Pointer, boolean>;
  /** Reports a rule as an API server does, at its own node, and not at the field that its message names. */
  verbatim?: boolean;
}

/** Documents must not be changed in place: a validator recognises what it has checked by its identity. */
export type Validator = (draft: JsonObject, context?: ValidationContext) => Issue[];

/** Without `rules`, CEL rules and patterns that could be slow are left out. */
export function createValidator(schema: Schema, rules?: RuleEngine): Validator {
  const check = compile(schema, rules);
  const faultsOf = schema['x-dialect'] === 'kubernetes' ? manifestFaults : documentFaults;

  return (draft, { base, secrets = {}, verbatim = false } = {}) => {
    const complete = (document: JsonObject): JsonObject => withKept(schema, document, base ?? draft, secrets);
    const issues = faultsOf(schema, check, complete(draft), base && complete(base))
      .filter((found) => rules !== undefined || !found.deferred)
      .map((found) => toIssue(schema, draft, verbatim ? found : atNamedField(schema, found)));
    return [...distinct(issues)];
  };
}

function documentFaults(
  root: Schema,
  check: Check,
  draft: JsonObject,
  base: JsonObject | undefined,
): readonly Fault[] {
  const faults = check(draft, base);
  if (!base) return faults;
  return [
    ...(faults.some(isError)
      ? downgradeUntouchedErrors(root, faults, draft, base, check(base, base))
      : faults),
    ...immutableFaults(root, draft, base),
  ];
}

/** Whether a validator for this schema has any use for a rule engine. */
export function hasRules(schema: Schema): boolean {
  return someSchema(schema, schema, (node) =>
    Boolean(node['x-kubernetes-validations']?.length || node.pattern || node.patternProperties),
  );
}
