import { canonical, isObject, omit, own, type Json, type JsonObject } from '#core/json.ts';
import { getAt, isIndex, setAt, toPointer } from '#core/pointer.ts';
import type { Body as Fields } from '#providers/kit/code/mapping.ts';
import type { ModuleInput, ModuleResource } from '#providers/kit/code/modules.ts';
import { argumentsOf, type Argument } from '../../code/export/arguments.ts';
import { parsedJsonText } from '../../code/export/layout.ts';
import type { CodeKind } from '../../code/kinds.ts';

function asJson(list: Argument[], fields: Fields): JsonObject {
  const entries = list.flatMap((argument): [string, Json][] => {
    const { name } = argument;
    if (argument.sort === 'variable') return [];
    if (argument.sort === 'value')
      return [[name, argument.isJsonText ? parsedJsonText(argument.value) : argument.value]];
    const field = own(fields, name);
    const objects = argument.blocks.map((inner) => asJson(inner, field && 'body' in field ? field.body : {}));
    return [[name, field?.sort === 'block' ? (objects[0] ?? {}) : objects]];
  });
  return Object.fromEntries(entries);
}

/** A document as a resource's arguments. A block that may appear only once is an object. */
export const argumentsFor = (kind: CodeKind, document: JsonObject): JsonObject =>
  asJson(
    argumentsOf({ ...kind, document, secrets: new Set(), parent: undefined }, 'terraform').list,
    kind.mapping.body,
  );

/** Whether the keys lead to an attribute or a block, and not into the value of one. */
export function isField(fields: Fields, [name = '', ...rest]: string[]): boolean {
  const field = own(fields, name);
  if (!field || rest.length === 0) return field !== undefined;
  if (field.sort === 'block') return isField(field.body, rest);
  return field.sort === 'blocks' && isIndex(rest[0] ?? '') && isField(field.body, rest.slice(1));
}

/** A module's flat inputs fill only the first block of a list. */
function pathTo(value: Json | undefined, [key, ...rest]: string[]): string[] {
  if (key === undefined) return [];
  if (Array.isArray(value)) return ['0', ...pathTo(value[0], [key, ...rest])];
  return [key, ...pathTo(getAt(value, toPointer([key])), rest)];
}

function asInput(value: Json, { pairs, nests }: ModuleInput): Json {
  if (pairs) {
    const entries = [value]
      .flat()
      .filter(isObject)
      .map((block) => pairs.map((name) => own(block, name) ?? ''));
    return Object.fromEntries(entries) as JsonObject;
  }
  if (!nests) return value;
  if (Array.isArray(value)) return value.map((item) => asInput(item, { nests }));
  const [inner, second] = [getAt(value, `/${nests.into}`)].flat();
  return isObject(value) && isObject(inner) && !second ? { ...omit(value, [nests.into]), ...inner } : value;
}

/** The inputs that make a vendor's module give these arguments, and what is left of the blocks that it takes apart. */
export function inputsFor(
  { inputs }: ModuleResource,
  given: JsonObject,
): { inputs: JsonObject; unreachable: JsonObject } {
  let rest = given;
  const found: JsonObject = {};
  // What goes into a block is taken out before the block is.
  for (const [name, input] of Object.entries(inputs).toReversed()) {
    if (input.to === undefined || input.unknown !== undefined) continue;
    const path = toPointer(pathTo(rest, input.to.split('.')));
    const value = getAt(rest, path);
    if (value === undefined) continue;
    found[name] = asInput(value, input);
    if (input.onlyWith !== undefined) found[input.onlyWith] = true;
    rest = setAt(rest, path, undefined);
  }
  const takenApart = Object.values(inputs).flatMap(({ to }) =>
    to?.includes('.') ? to.split('.').slice(0, 1) : [],
  );
  const direct = omit(rest, takenApart);
  return { inputs: { ...direct, ...found }, unreachable: omit(rest, Object.keys(direct)) };
}

const isPair = (item: Json): boolean =>
  isObject(item) && Object.keys(item).length === 2 && Object.keys(item).some((key) => /key$/i.test(key));

/** Terraform cannot tell an empty block or list from none, and gives the entries of a map no order. */
export function comparable(value: Json): Json | undefined {
  if (Array.isArray(value)) {
    const sorted = value.every(isPair)
      ? value.toSorted((a, b) => canonical(a).localeCompare(canonical(b)))
      : value;
    const items = sorted.map(comparable);
    return items.some((item) => item !== undefined) ? items.map((item) => item ?? {}) : undefined;
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const kept = comparable(item);
    return kept === undefined ? [] : [[key, kept] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
