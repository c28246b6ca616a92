import { isError } from '../issue.ts';
import { equal, isObject, type Json } from '../json.ts';
import type { Schema } from '../schema/types.ts';
import { branchFaults } from './branches.ts';
import type { Checker } from './checker.ts';
import { itemFaults, propertyFaults } from './children.ts';
import type { RuleEngine } from './engine.ts';
import { asWarning, breaksShape, distinct, NO_FAULTS, type Fault } from './fault.ts';
import { KEPT } from './hidden.ts';
import { compileKeywords } from './keywords.ts';
import { repeatFaults } from './lists.ts';
import { memoised, type Check } from './memo.ts';
import { createMatcher } from './patterns.ts';
import { compileRules } from './rules.ts';
import { asAssumedBound } from './wording.ts';

/** Compiles each node of a schema when a value first reaches it, and checks again only values that changed. */
export function compile(root: Schema, engine: RuleEngine | undefined): Check {
  const nodes = new Map<Schema, Check>();
  let pass = 0;
  const checker: Checker = {
    root,
    engine,
    kubernetes: root['x-dialect'] === 'kubernetes',
    matches: (pattern, text) => createMatcher(pattern, engine)(text),
    check(schema, value, old) {
      let node = nodes.get(schema);
      if (!node) nodes.set(schema, (node = memoised(compileNode(checker, schema), () => pass)));
      return node(value, old);
    },
  };
  return (value, old) => {
    pass += 1;
    return checker.check(root, value, old);
  };
}

function compileNode(checker: Checker, schema: Schema): Check {
  const ownFaults = compileKeywords(schema, checker);
  const ruleFaults = compileRules(checker, schema);

  const allFaults: Check = (value, old) => {
    const own = ownFaults(value);
    if (own[0]?.keyword === 'type') return own;
    const faults = [
      ...own,
      ...(Array.isArray(value) ? itemFaults(checker, schema, value, old) : NO_FAULTS),
      ...(isObject(value) ? propertyFaults(checker, schema, value, old) : NO_FAULTS),
      ...branchFaults(checker, schema, value, old),
      ...(schema['x-distinct'] ? repeatFaults(schema['x-distinct'], value) : NO_FAULTS),
    ];
    const advice = schema['x-advice'] ? checker.check(schema['x-advice'], value, old) : NO_FAULTS;
    const refused = new Set(faults.filter(isError).map(({ path }) => path));
    return distinct([
      ...faults,
      ...ruleFaults(value, old, faults.some(breaksShape)).filter(
        (found) => isError(found) || found.deferred || !refused.has(found.path),
      ),
      ...advice
        .filter(({ path }) => !refused.has(path))
        .map((found) => asAdvice(found, schema['x-advice']?.description)),
    ]);
  };

  return (value, old) => {
    if (value === KEPT) return NO_FAULTS;
    const faults = allFaults(value, old);
    return checker.kubernetes ? ratcheted(faults, value, old) : faults;
  };
}

function asAdvice(found: Fault, consequence: string | undefined): Fault {
  return { ...asWarning(found), message: asAssumedBound(found.message), ...(consequence && { consequence }) };
}

/** An API server forgives the faults of a value that an update leaves as it was, rules on `oldSelf` aside. */
function ratcheted(faults: readonly Fault[], value: Json, old: Json | undefined): readonly Fault[] {
  if (!faults.some(isError) || !equal(value, old)) return faults;
  return faults.map((found) => (found.keyword === 'transition' ? found : asWarning(found)));
}
