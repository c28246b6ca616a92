import * as z from 'zod/mini';
import { counted } from '../form/words.ts';
import { equal, isObject, type Json, type JsonObject } from '../json.ts';
import type { Schema, SchemaType } from '../schema/types.ts';
import type { RuleEngine } from './engine.ts';
import { deferredFault, fault, NO_FAULTS, type Fault } from './fault.ts';
import { formatNamed } from './formats.ts';
import { BLANK_SECRET, isBlank, isCredential } from './hidden.ts';
import { kubernetesFormat } from './kubernetes/formats.ts';
import { createMatcher } from './patterns.ts';
import { optionsMessage, typeMessage } from './wording.ts';

export interface Dialect {
  kubernetes: boolean;
  engine: RuleEngine | undefined;
}

type Check<Value> = z.core.$ZodCheck<Value>;

/** The types that a node allows; none when it does not say. */
export function allowedTypes(schema: Schema): SchemaType[] {
  const types: SchemaType[] = schema['x-kubernetes-int-or-string']
    ? ['integer', 'string']
    : [schema.type ?? []].flat();
  return types.length > 0 && schema.nullable ? [...types, 'null'] : types;
}

function hasType(value: Json, type: SchemaType): boolean {
  if (type === 'integer') return Number.isInteger(value);
  if (type === 'number') return Number.isFinite(value);
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isObject(value);
  return type === 'null' ? value === null : typeof value === type;
}

/** The form keeps such a number as text, rather than round it. */
const isOverlongNumber = (value: Json): boolean =>
  typeof value === 'string' &&
  /^\s*-?\d+(\.\d*)?\s*$/.test(value) &&
  Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER;

function must<Value>(keyword: string, message: string, holds: (value: Value) => boolean): Check<Value> {
  return z.refine<Value>(holds, { error: message, params: { keyword }, abort: keyword === 'type' });
}

function valueChecks(schema: Schema, { kubernetes }: Dialect): Check<Json>[] {
  const types = allowedTypes(schema);
  const checks: Check<Json>[] = [];
  if (!types.includes('string') && (types.includes('integer') || types.includes('number')))
    checks.push(must('type', 'Has too many digits.', (value) => !isOverlongNumber(value)));
  if (types.length > 0) {
    checks.push(must('type', typeMessage(types), (value) => types.some((type) => hasType(value, type))));
  }
  if (kubernetes && types.includes('integer')) {
    const fits = (value: Json): boolean => typeof value !== 'number' || Math.abs(value) <= 2 ** 63;
    checks.push(must('type', 'Is too large for a whole number.', fits));
  }
  const { multipleOf } = schema;
  if (kubernetes && multipleOf !== undefined) {
    const divides = (value: Json): boolean =>
      typeof value !== 'number' || Math.abs(value / multipleOf) < 2 ** 53;
    checks.push(must('bound', 'Is too large.', divides));
  }
  for (const options of [schema.enum, schema.const === undefined ? undefined : [schema.const]]) {
    if (!options) continue;
    checks.push(
      must('enum', optionsMessage(options), (value) => options.some((option) => equal(option, value))),
    );
  }
  return checks;
}

function numberChecks({
  minimum,
  maximum,
  exclusiveMinimum,
  exclusiveMaximum,
  multipleOf,
}: Schema): Check<number>[] {
  const above = exclusiveMinimum === true ? minimum : exclusiveMinimum;
  const below = exclusiveMaximum === true ? maximum : exclusiveMaximum;
  return [
    minimum !== undefined && above !== minimum && z.gte(minimum, `Must be at least ${minimum}.`),
    maximum !== undefined && below !== maximum && z.lte(maximum, `Must be at most ${maximum}.`),
    typeof above === 'number' && z.gt(above, `Must be more than ${above}.`),
    typeof below === 'number' && z.lt(below, `Must be less than ${below}.`),
    multipleOf !== undefined && z.multipleOf(multipleOf, `Must be a multiple of ${multipleOf}.`),
  ].filter((check) => check !== false);
}

function sizeChecks<Value>(
  measure: 'Length' | 'Items' | 'Properties',
  schema: Schema,
  sizeOf: (value: Value) => number,
  describe: (count: number) => string,
): Check<Value>[] {
  const least = schema[`min${measure}`];
  const most = schema[`max${measure}`];
  const tooFew = least === 1 ? 'Must not be empty.' : `Must have at least ${describe(least ?? 0)}.`;
  return [
    least !== undefined && must<Value>(`min${measure}`, tooFew, (value) => sizeOf(value) >= least),
    most !== undefined &&
      must<Value>(`max${measure}`, `Must have at most ${describe(most)}.`, (value) => sizeOf(value) <= most),
  ].filter((check) => check !== false);
}

function stringChecks(schema: Schema, { kubernetes, engine }: Dialect): Check<string>[] {
  const codePoints = (text: string): number => Array.from(text).length;
  const checks = sizeChecks('Length', schema, codePoints, (count) => counted(count, 'character'));
  if (isCredential(schema)) checks.push(must('blank', BLANK_SECRET, (text) => !isBlank(text)));
  const format = (kubernetes ? kubernetesFormat : formatNamed)(schema.format ?? '');
  if (format) checks.push(must('format', format.message, (text) => format.accepts(text)));
  if (schema.pattern !== undefined) {
    const matches = createMatcher(schema.pattern, engine);
    const message = schema['x-ui']?.patternHint ?? `Must match the pattern “${schema.pattern}”.`;
    checks.push(
      z.superRefine((text: string, context) => {
        const matched = matches(text);
        if (matched) return;
        context.addIssue({
          code: 'custom',
          message,
          params: { keyword: 'pattern', undecided: matched === undefined },
        });
      }),
    );
  }
  return checks;
}

/** Each keyword applies to values of its own type only, so there is one zod schema for each type of value. */
function zodFor(value: Json, schema: Schema, dialect: Dialect): z.ZodMiniType {
  const entries = (count: number): string => `${count} ${count === 1 ? 'entry' : 'entries'}`;
  const guarded = <Value>(checks: Check<Value>[]): z.ZodMiniType =>
    z.any().check(...valueChecks(schema, dialect), ...checks);
  if (typeof value === 'number') return guarded(numberChecks(schema));
  if (typeof value === 'string') return guarded(stringChecks(schema, dialect));
  if (Array.isArray(value))
    return guarded(sizeChecks<Json[]>('Items', schema, (list) => list.length, entries));
  if (!isObject(value)) return guarded([]);
  return guarded(
    sizeChecks<JsonObject>('Properties', schema, (object) => Object.keys(object).length, entries),
  );
}

function toFault(issue: z.core.$ZodIssue): Fault {
  if (issue.code !== 'custom') return fault('bound', issue.message);
  return issue.params?.undecided
    ? deferredFault('pattern')
    : fault(String(issue.params?.keyword), issue.message);
}

/** Compiles the keywords that judge a value by itself, without its children, to zod. */
export function compileKeywords(schema: Schema, dialect: Dialect): (value: Json) => readonly Fault[] {
  const byType = new Map<string, z.ZodMiniType>();
  return (value) => {
    const type = Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;
    const compiled = byType.get(type) ?? zodFor(value, schema, dialect);
    byType.set(type, compiled);
    return compiled.safeParse(value).error?.issues.map(toFault) ?? NO_FAULTS;
  };
}
