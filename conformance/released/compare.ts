/** A JSON Schema, or a piece of a provider's document: only its own type is the gateway's promise. */
const OPAQUE = /\.(schema|parameters|changes\[\]\.(before|after))$/;

const typeOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

/** The types seen at each path of these values, and whether every object that could hold a member did. */
function membersOf(values: unknown[], path = '', always = true) {
  const members = new Map([[path, { types: new Set(values.map(typeOf)), always }]]);
  if (OPAQUE.test(path)) return members;
  const add = (...child: Parameters<typeof membersOf>) => {
    if (child[0].length > 0) for (const entry of membersOf(...child)) members.set(...entry);
  };
  add(values.filter(Array.isArray).flat(), `${path}[]`, false);

  const objects = values.filter((value) => typeOf(value) === 'object') as object[];
  const byName = new Map<string, unknown[]>();
  for (const [key, value] of objects.flatMap(Object.entries)) {
    // A JSON Pointer is a map's key, and no member.
    const name = key.startsWith('/') ? '*' : key;
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)!.push(value);
  }
  for (const [name, found] of byName)
    add(found, `${path}.${name}`, name !== '*' && found.length === objects.length);
  return members;
}

/** What a program that has read the `before` answers would miss, or trip over, in the `after` ones. */
export function brokenMembers(before: unknown[], after: unknown[]): string[] {
  const members = membersOf(after);
  return [...membersOf(before)].flatMap(([path, was]) => {
    const now = members.get(path);
    if (!now) return [`${path} is gone`];
    if ([...now.types].some((type) => !was.types.has(type)))
      return [`${path} was ${[...was.types].join('|')}, and is ${[...now.types].join('|')}`];
    return was.always && !now.always ? [`${path} is sometimes absent`] : [];
  });
}

/** How the JSON Schema `after` refuses an input that `before` took. */
export function narrowings(before, after, path = ''): string[] {
  if (after === undefined) return [`${path} is gone`];
  if (before.anyOf) return before.anyOf.flatMap((choice) => narrowings(choice, after, path));
  if (after.anyOf) {
    const each = after.anyOf.map((choice) => narrowings(before, choice, path));
    return each.toSorted((a, b) => a.length - b.length)[0];
  }
  const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  const isSubset = (some, all) => all === undefined || some?.every((value) => all.includes(value));
  const listed = (value) => value && [value].flat();
  const kept = {
    type: isSubset(listed(before.type), listed(after.type)),
    values: isSubset(valuesOf(before), valuesOf(after)),
    required: isSubset(after.required ?? [], before.required ?? []),
    default: before.default === undefined || before.default === after.default,
    pattern: after.pattern === undefined || after.pattern === before.pattern,
    openness: before.additionalProperties === false || after.additionalProperties !== false,
    bounds:
      ['maximum', 'maxLength', 'maxItems'].every((key) => !(key in after) || after[key] >= before[key]) &&
      ['minimum', 'minLength', 'minItems'].every((key) => !(key in after) || after[key] <= before[key]),
  };
  return [
    ...Object.keys(kept).flatMap((aspect) => (kept[aspect] ? [] : `${path} changed its ${aspect}`)),
    ...Object.entries(before.properties ?? {}).flatMap(([name, schema]) =>
      narrowings(schema, after.properties?.[name], `${path}.${name}`),
    ),
    ...(before.items ? narrowings(before.items, after.items ?? {}, `${path}[]`) : []),
  ];
}
