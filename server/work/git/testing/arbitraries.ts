import fc from 'fast-check';
import { Document, isCollection, isScalar, visit } from 'yaml';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, setAt } from '#core/pointer.ts';

const AWKWARD = [
  'on',
  'no',
  '1.30',
  '010',
  '1e3',
  'null',
  '~',
  '',
  ' a',
  'a: b',
  'a #b',
  '- a',
  '[a]',
  'a, b',
  "it's",
  '"',
  '\\',
  '*x',
  '10%',
  'é',
  '12:30',
  'a:',
];

export const text = fc.oneof(
  fc.constantFrom('amd64', 'm7i.large', 'example.com/team', '5m'),
  fc.constantFrom(...AWKWARD),
  fc.constantFrom('one\ntwo\n', '#!/bin/sh\n\n  echo', 'a\n\n'),
);
const key = fc.constantFrom('a', 'b', 'name', 'example.com/team', 'on', '8080', 'a b', 'constructor');
const scalar = fc.oneof(text, fc.integer({ min: -5, max: 500 }), fc.boolean());

const { value, object } = fc.letrec<{ value: Json; object: JsonObject }>((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 4 }), tie('object')),
  object: fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
}));

export function pathsIn(node: Json, path = ''): string[] {
  if (typeof node !== 'object' || node === null) return [path];
  return [path, ...Object.entries(node).flatMap(([name, child]) => pathsIn(child, childPointer(path, name)))];
}

/** A value set, removed or added somewhere under `spec`. */
const mutation = fc
  .tuple(fc.nat(), fc.constantFrom('set', 'remove', 'add'), key, value)
  .map(([choice, op, name, content]) => (document: JsonObject): JsonObject => {
    const paths = pathsIn(document.spec!, '/spec');
    const path = paths[choice % paths.length]!;
    const old = getAt(document, path);
    if (isObject(old) && (op === 'add' || path === '/spec'))
      return setAt(document, childPointer(path, name), content);
    if (Array.isArray(old) && op === 'add')
      return setAt(document, path, old.toSpliced(choice % (old.length + 1), 0, content));
    return setAt(document, path, op === 'remove' ? undefined : content);
  });

/** A NodePool in YAML of a random style, and another document that it should become. */
export const styledChange = fc
  .record({
    spec: object,
    mutations: fc.array(mutation, { minLength: 1, maxLength: 3 }),
    dice: fc.array(fc.nat(11), { minLength: 40, maxLength: 40 }),
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(0, 30),
    syntax: fc.constantFrom('yaml', 'yaml', 'yaml', 'json'),
  })
  .map(({ spec, mutations, dice, syntax, ...layout }) => {
    const before: JsonObject = {
      apiVersion: 'karpenter.sh/v1',
      kind: 'NodePool',
      metadata: { name: 'web' },
      spec,
    };
    const after = mutations.reduce((document, mutate) => mutate(document), before);
    const document = new Document(before, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
    let turn = 0;
    visit(document, {
      Node(place, node, path) {
        const roll = dice[turn++ % dice.length]!;
        if (path.length < 2) return;
        if (isCollection(node) && roll < 4) node.flow = true;
        if (!isScalar(node)) return;
        if (typeof node.value === 'string' && roll < 2 && !node.value.includes('\n'))
          node.type = roll ? 'QUOTE_SINGLE' : 'QUOTE_DOUBLE';
        if (roll > 9 && place === 'key')
          Object.assign(node, { commentBefore: ` above ${turn}`, spaceBefore: roll > 10 });
        else if (roll > 9 && !String(node.value).includes('\n')) node.comment = ` beside ${turn}`;
      },
    });
    const written =
      syntax === 'json'
        ? `${JSON.stringify(before, null, layout.lineWidth && layout.indent)}\n`
        : document.toString(layout);
    return { before, after, written, syntax };
  });

const word = fc.constantFrom('a', 'team', 'x-${y}', 'say "hi"', '%{z}', 'é');
const some = <Value>(each: fc.Arbitrary<Value>) => fc.uniqueArray(each, { minLength: 1, maxLength: 8 });
const optional = <Fields extends Record<string, fc.Arbitrary<unknown>>>(fields: Fields) =>
  fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const filled = <Value extends object>(each: fc.Arbitrary<Value>) =>
  each.filter((fields) => Object.keys(fields).length > 0);
const count = fc.integer({ min: 1, max: 99 });

/** A Spot launch spec named `web`. */
export const launchSpec = optional({
  imageId: fc.constantFrom('ami-1', 'ami-22'),
  rootVolumeSize: count,
  restrictScaleDown: fc.boolean(),
  instanceTypes: some(
    fc.constantFrom(
      'm5.large',
      'm5.xlarge',
      'c6i.2xlarge',
      'r7g.16xlarge',
      'm7i-flex.large',
      'c7gn.medium',
      'r6idn.32xlarge',
    ),
  ),
  labels: fc.uniqueArray(fc.record({ key: word, value: word }, { noNullPrototype: true }), {
    minLength: 1,
    maxLength: 3,
    selector: (label) => label.key,
  }),
  resourceLimits: filled(optional({ minInstanceCount: count, maxInstanceCount: count })),
  strategy: filled(
    optional({
      spotPercentage: count,
      utilizeReservedInstances: fc.boolean(),
      orientation: fc.constant({ availabilityVsCost: 'cheapest' }),
    }),
  ),
}).map((fields) => ({ name: 'web', ...fields }) as JsonObject);
