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
import { memoised, type Check } from './memo.ts';
import { createMatcher } from './patterns.ts';
import { ruleFaults } from './rules.ts';
import { softened } from './wording.ts';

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

  const allFaults: Check = (value, old) => {
    const own = ownFaults(value);
    if (own[0]?.keyword === 'type') return own;
    const faults = [
      ...own,
      ...(Array.isArray(value) ? itemFaults(checker, schema, value, old) : NO_FAULTS),
      ...(isObject(value) ? propertyFaults(checker, schema, value, old) : NO_FAULTS),
      ...branchFaults(checker, schema, value, old),
    ];
    const advice = schema['x-advice'] ? checker.check(schema['x-advice'], value, old) : NO_FAULTS;
    return distinct([
      ...faults,
      ...ruleFaults(checker, schema, value, old, faults.some(breaksShape)),
      ...advice
        .filter(({ path }) => !faults.some((found) => isError(found) && found.path === path))
        .map(asAdvice),
    ]);
  };

  return (value, old) => {
    if (value === KEPT) return NO_FAULTS;
    const faults = allFaults(value, old);
    return checker.kubernetes ? ratcheted(faults, value, old) : faults;
  };
}

const asAdvice = (found: Fault): Fault => ({ ...asWarning(found), message: softened(found.message) });

/** An API server forgives the faults of a value that an update leaves as it was, rules on `oldSelf` aside. */
function ratcheted(faults: readonly Fault[], value: Json, old: Json | undefined): readonly Fault[] {
  if (!faults.some(isError) || !equal(value, old)) return faults;
  return faults.map((found) => (found.keyword === 'transition' ? found : asWarning(found)));
}
