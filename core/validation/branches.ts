import { isError } from '../issue.ts';
import type { Json } from '../json.ts';
import { keysOf } from '../pointer.ts';
import { resolveRef, resolve } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';
import type { Checker } from './checker.ts';
import { deferredFault, fault, NO_FAULTS, type Fault } from './fault.ts';
import { allowedTypes } from './keywords.ts';
import { joinWords, optionsMessage, typeMessage } from './wording.ts';

interface Attempt {
  schema: Schema;
  faults: readonly Fault[];
}

const passes = (faults: readonly Fault[]): boolean => !faults.some(isError);
/** It passed, but only as far as we could check. */
const isUnsure = (faults: readonly Fault[]): boolean =>
  passes(faults) && faults.some((found) => found.deferred);

/** The faults from the keywords that apply further schemas to the same value. */
export function branchFaults(checker: Checker, schema: Schema, value: Json, old: Json | undefined): Fault[] {
  const follow = (part: Schema | undefined): readonly Fault[] =>
    part ? checker.check(part, value, old) : NO_FAULTS;
  // An API server forgives an unchanged value, but not within a branch.
  const probe = (part: Schema): readonly Fault[] =>
    checker.check(part, value, checker.kubernetes ? undefined : old);
  const attempt = (branch: Schema): Attempt => ({
    schema: resolve(checker.root, branch),
    faults: probe(branch),
  });

  const groups = (schema.allOf ?? []).map(probe);
  if (schema.$ref !== undefined) groups.push(follow(resolveRef(checker.root, schema.$ref)));
  if (schema.anyOf) groups.push(alternatives(schema.anyOf.map(attempt), false));
  if (schema.oneOf) groups.push(alternatives(schema.oneOf.map(attempt), true));
  if (schema.not) groups.push(negated(attempt(schema.not)));
  if (schema.if) {
    const condition = probe(schema.if);
    groups.push(
      isUnsure(condition) ? [deferredFault('if')] : follow(passes(condition) ? schema.then : schema.else),
    );
  }
  return groups.flat();
}

function negated({ schema, faults }: Attempt): readonly Fault[] {
  if (isUnsure(faults)) return [deferredFault('not')];
  if (!passes(faults)) return NO_FAULTS;
  const keys = Object.keys(schema).length === 1 ? schema.required : undefined;
  if (!keys?.length) return [fault('not', 'This value is not allowed.')];
  return [fault('not', `Must not set ${joinWords(keys, 'and')}${keys.length > 1 ? ' together' : ''}.`)];
}

function alternatives(attempts: Attempt[], exactlyOne: boolean): readonly Fault[] {
  const passed = attempts.filter(({ faults }) => passes(faults));
  const certain = passed.filter(({ faults }) => !isUnsure(faults));
  if (exactlyOne && certain.length > 1) {
    const keys = certain.map(({ schema }) => schema.required?.[0]).filter((key) => key !== undefined);
    const named = new Set(keys).size === certain.length;
    return [
      fault(
        'oneOf',
        named ? `Only one of ${joinWords(keys, 'and')} can be set.` : 'Fits more than one of its forms.',
      ),
    ];
  }
  return (certain[0] ?? passed[0])?.faults ?? closest(attempts);
}

/** A wrong type rules a branch out, and a wrong constant nearly does; after that, the fewest faults win. */
function distance({ faults }: Attempt): number {
  return faults.filter(isError).reduce((sum, { keyword, path }) => {
    if (keyword === 'type' && path === '') return sum + 10_000;
    return sum + (keyword === 'enum' && keysOf(path).length <= 1 ? 100 : 1);
  }, 0);
}

function closest(attempts: Attempt[]): readonly Fault[] {
  const least = Math.min(...attempts.map(distance));
  const tied = attempts.filter((attempt) => distance(attempt) === least);
  const errors = tied.flatMap(({ faults }) => faults.filter(isError));
  const allAre = (keyword: string, depth: number): boolean =>
    tied.length > 1 &&
    errors.length === tied.length &&
    errors.every((found) => found.keyword === keyword && keysOf(found.path).length === depth);

  const types = tied.flatMap(({ schema }) => allowedTypes(schema));
  if (allAre('type', 0) && types.length > 0) return [fault('type', typeMessage(types))];
  if (allAre('enum', 0)) {
    return [
      fault('enum', optionsMessage(tied.flatMap(({ schema }) => schema.enum ?? [schema.const ?? null]))),
    ];
  }
  const missing = [...new Set(errors.flatMap(({ path }) => keysOf(path)))];
  if (allAre('required', 1) && missing.length > 1)
    return [fault('required', `Must set ${joinWords(missing, 'or')}.`)];
  return tied[0]?.faults ?? [fault('anyOf', 'This value is not allowed.')];
}
