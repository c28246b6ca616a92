import type { Json, JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';

const options = (count: number) => Array.from({ length: count }, (_, index) => `option-${index}`);
const text: Schema = { type: 'string', maxLength: 200, pattern: '^[a-z0-9-]*$' };
const integer: Schema = { type: 'integer', minimum: 0, maximum: 1000 };

const GROUP: [Schema, Json][] = [
  [text, 'value'],
  [integer, 8],
  [{ type: 'boolean' }, true],
  [text, 'value'],
  [{ type: 'string', enum: options(8) }, 'option-1'],
  [text, 'value'],
  [integer, 64],
  [
    { type: 'array', uniqueItems: true, items: { type: 'string', enum: options(4) } },
    ['option-0', 'option-2'],
  ],
  [text, 'value'],
  [text, 'value'],
];

function nest(
  prefix: string,
  count: number,
  member: (key: string, index: number) => [Schema, Json],
): [Schema, JsonObject] {
  const members = Array.from(
    { length: count },
    (_, index) => [`${prefix}${index}`, ...member(`${prefix}${index}`, index)] as const,
  );
  const properties = Object.fromEntries(members.map(([key, schema]) => [key, schema]));
  return [{ type: 'object', properties }, Object.fromEntries(members.map(([key, , value]) => [key, value]))];
}

/** Sections of 5 groups of 10 fields, every value filled in: 6 sections are 300 fields, and 60 are 3,000. */
export function largeForm(sections: number) {
  const [schema, data] = nest('s', sections, (section) =>
    nest('g', 5, (group) => nest(`${section}${group}f`, 10, (_, index) => GROUP[index]!)),
  );
  const last = `s${sections - 1}`;
  return { schema, data, first: '/s0/g0/s0g0f0', last: `/${last}/g4/${last}g4f9` };
}
