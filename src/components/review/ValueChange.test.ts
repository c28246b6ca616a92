import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { fieldAt } from '#core/form/field.ts';
import type { Schema } from '#core/schema/types.ts';
import { Value } from './Value.tsx';
import { ValueChange } from './ValueChange.tsx';

const schema: Schema = {
  type: 'object',
  properties: {
    requirements: {
      type: 'array',
      'x-ui': { widget: 'requirements' },
      items: {
        type: 'object',
        properties: {
          key: { type: 'string' },
          operator: { type: 'string', 'x-ui': { options: [{ value: 'In', label: 'is one of' }] } },
          values: { type: 'array', items: { type: 'string' } },
        },
      },
    },
    zones: { type: 'array', 'x-kubernetes-list-type': 'set', items: { type: 'string' } },
    userData: { type: 'string', 'x-sensitive': true },
  },
};

/** The text that is drawn, with `[-removed-]`, `[+added+]` and `[!marked!]`. */
const read = (element) =>
  renderToStaticMarkup(element)
    .replace(/<(del|ins|mark)\b[^>]*>/g, (_, tag) => `[${{ del: '-', ins: '+', mark: '!' }[tag]}`)
    .replace(/<\/(del|ins|mark)>/g, (_, tag) => `${{ del: '-', ins: '+', mark: '!' }[tag]}]`)
    .replace(/<\/?(button|pre)[^>]*>/g, ' ')
    .replace(/<[^>]+>/g, '')
    .replace(/\s*After: /g, ' → ')
    .replace(/Before: /g, '')
    .replace(/\s+/g, ' ')
    .trim();

const allow = (key: string, ...values: string[]) => ({ key, operator: 'In', values });
const others = [allow('zone', 'a'), allow('os', 'linux')];
const many = Array.from({ length: 10 }, (_, index) => `v${index}`);

test.each([
  [
    'a value added to a requirement',
    '/requirements',
    [allow('arch', 'amd64'), ...others],
    [allow('arch', 'amd64', 'arm64'), ...others],
    'arch is one of amd64 → amd64 [+arm64+] 2 unchanged',
  ],
  [
    'a requirement that comes and one that goes',
    '/requirements',
    [allow('arch', 'amd64'), ...others],
    [...others, allow('size', 'large')],
    '[-Removed arch is one of amd64 -] 2 unchanged [+Added size is one of large +]',
  ],
  ['a first block', '/other', undefined, [{ key: 'gpu' }], '[+Added key gpu +]'],
  ['a block that goes', '/other/0', { key: 'gpu' }, undefined, '[-Removed key gpu -]'],
  ['a long list', '/other', many, [...many, 'new'], '10 unchanged → 10 unchanged [+new+]'],
  ['a repeated value', '/other', ['a'], ['a', 'a'], 'a → a [+a+]'],
  ['a set, whose order is no change', '/zones', ['a', 'b'], ['b', 'a', 'c'], 'a b → b a [+c+]'],
  [
    'a new order',
    '/other',
    [{ a: 1 }, { b: 2 }, { c: 3 }],
    [{ c: 3 }, { a: 1 }, { b: 2 }],
    'c 3 moved 2 unchanged',
  ],
  [
    'an edited item without a name, beside a new one',
    '/other',
    [{ nodes: '10%', schedule: '@daily', duration: '1h' }],
    [{ nodes: '20%', schedule: '@daily', duration: '1h' }, { nodes: '0' }],
    'nodes [-10%-] → [+20%+] schedule @daily duration 1h [+Added nodes 0 +]',
  ],
  [
    'a map',
    '/other',
    JSON.parse('{"team": "shop", "__proto__": "a"}'),
    JSON.parse('{"team": "shop", "__proto__": "b", "constructor": "c"}'),
    'team shop __proto__ [-a-] → [+b+] constructor Not set → [+c+]',
  ],
  [
    'part of an id',
    '/other',
    'al2023@v20240807',
    'al2023@v20250101',
    'al2023@[-v20240807-] → al2023@[+v20250101+]',
  ],
  ['a change of type', '/other', 1, '1', '[-1-] → [+1+]'],
  [
    'a word in a script',
    '/other',
    [...many, 'kubelet --max-pods=58'].join('\n'),
    [...many, 'kubelet --max-pods=110'].join('\n'),
    '8 unchanged lines v8 v9[-- kubelet --max-pods=[!58!]-][++ kubelet --max-pods=[!110!]+]',
  ],
])('%s', (_, path, before, after, expected) => {
  expect(read(createElement(ValueChange, { field: fieldAt(schema, path), before, after }))).toBe(expected);
});

test('one side of a comparison marks only what the other lacks, and keeps sensitive text folded', () => {
  const side = (path, value, other) =>
    read(
      createElement(Value, {
        field: fieldAt(schema, path),
        value,
        against: { value: other, marker: 'mark' },
      }),
    );
  const [narrow, wide] = [[allow('arch', 'amd64')], [allow('arch', 'amd64', 'arm64')]];
  expect(side('/requirements', wide, narrow)).toBe('arch is one of amd64 [!arm64!]');
  expect(side('/requirements', narrow, wide)).toBe('arch is one of amd64');
  expect(side('/userData', 'token=1', 'token=2')).toBe('May hold secrets');
});
