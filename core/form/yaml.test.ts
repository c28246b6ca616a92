import fc from 'fast-check';
import { expect, test } from 'vitest';
import { equal } from '../json.ts';
import { suggestYaml } from './completion.ts';
import { rootField } from './field.ts';
import { documents, kitchenSink } from './testing/documents.ts';
import { readYaml, writeYaml } from './yaml.ts';

const root = rootField(kitchenSink);

test('any document comes back from its YAML', () => {
  fc.assert(
    fc.property(documents, (document) => equal(readYaml(writeYaml(document), rootField({})).value, document)),
    { seed: 5, numRuns: 500 },
  );
});

test('text that looks like something else is written quoted, and read as text where the schema wants text', () => {
  const labels = { version: '1.30', country: 'no', month: '08' };
  expect(writeYaml({ labels })).toBe('labels:\n  version: "1.30"\n  country: "no"\n  month: "08"\n');
  expect(readYaml('labels: {version: 1.30, country: no, month: 08}\nlimits: {cpu: 8}', root).value).toEqual({
    labels,
    limits: { cpu: 8 },
  });
});

test.each([
  ['name: a\nzones: [1\npaused: true', 3],
  ['name: a\nname: b', 2],
  ['name: a\n\tzones: []', 2],
  ['name: !!js/function a', 1],
])('broken YAML names its line: %j', (text, line) => {
  expect(readYaml(text, root).fault).toMatchObject({ line });
});

test('an alias that refers to itself, or grows without bound, is refused', () => {
  expect(readYaml('a: &a [*a]', root).fault.message).toMatch(/refers to itself/);
  const levels = Array.from({ length: 9 }, (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n}, `.repeat(9)}]`);
  expect(readYaml(['l0: &l0 [x]', ...levels].join('\n'), root).fault.message).toMatch(/alias/i);
});

test('a pointer is found in the text, and a missing one at its parent', () => {
  const text = 'taints:\n  - key: a\n  - key: b\nendpoint:\n  port: 1\n';
  const { rangeOf } = readYaml(text, root);
  const at = (pointer) => text.slice(rangeOf(pointer).from, rangeOf(pointer).to);
  expect([at('/taints/1/key'), at('/endpoint/host')]).toEqual(['key: b', 'endpoint']);
});

test.each([
  ['limits:\n  c', 1, ['cpu']],
  ['name: a\nprofile: st', 2, ['cheap', 'steady']],
  ['taints:\n- key: a\n  ', 0, ['key', 'value']],
  ['taints:\n  - key: a\n\n  # next\n  - k', 1, ['key', 'value']],
  ['account:\n  ', 0, ['user']],
  ['limits:\n  cpu: 1\npaused: ', 0, ['true', 'false']],
])('completion after %j', (before, replaces, labels) => {
  const found = suggestYaml(root, before);
  expect([found.replaces, found.suggestions.map(({ label }) => label)]).toEqual([replaces, labels]);
});

test('a stored value of the wrong type comes back as it is, wherever its item has moved', () => {
  const stored = { name: 5, labels: { on: true }, taints: [{ key: 'a' }, { key: 7 }], limits: { cpu: 1e21 } };
  const moved = { ...stored, taints: stored.taints.toReversed() };
  expect(readYaml(writeYaml(moved), root, stored).value).toEqual(moved);
  expect(readYaml('name: 5.0', root, stored).value).toEqual({ name: '5.0' });
});
