import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { equal } from '../json.ts';
import { getAt, isWithin } from '../pointer.ts';
import { applyEdits, editsBetween, NO_EDITS, withEdit } from './edits.ts';
import { documents, kitchenSink } from './testing/documents.ts';

const edited = (base, ...steps) =>
  applyEdits(
    kitchenSink,
    base,
    steps.reduce((edits, [path, value]) => withEdit(edits, path, value), NO_EDITS),
  );

describe('applying edits', () => {
  test('creates missing parents as objects, whatever the key looks like', () => {
    expect(edited({}, ['/labels/8080', 'http'])).toEqual({ labels: { 8080: 'http' } });
    expect(edited({}, ['/labels/karpenter.sh~1a[0]', 'x'])).toEqual({ labels: { 'karpenter.sh/a[0]': 'x' } });
    expect(JSON.stringify(edited({}, ['/labels/__proto__', 'x']))).toBe('{"labels":{"__proto__":"x"}}');
  });

  test('creates a one-item list as a list, and removes it again', () => {
    expect(edited({}, ['/disk/0/size', 10])).toEqual({ disk: [{ size: 10 }] });
    expect(edited({ disk: [{ size: 10 }] }, ['/disk/0/size', undefined])).toEqual({});
  });

  test('keeps unset, zero, false, empty text and the empty list apart', () => {
    const draft = edited({}, ['/limits/cpu', 0], ['/paused', false], ['/name', ''], ['/zones', []]);
    expect(draft).toEqual({ limits: { cpu: 0 }, paused: false, name: '', zones: [] });
  });

  test('unsets an optional object with its last field', () => {
    expect(edited({ limits: { cpu: 8 } }, ['/limits/cpu', undefined])).toEqual({});
    expect(edited({}, ['/limits/cpu', 8], ['/limits/cpu', undefined])).toEqual({});
  });

  test.each([
    [
      'was stored empty',
      { limits: {} },
      [
        ['/limits/cpu', 8],
        ['/limits/cpu', undefined],
      ],
      { limits: {} },
    ],
    [
      'holds a field that the schema lacks',
      { limits: { cpu: 1, gpu: 2 } },
      [['/limits/cpu', undefined]],
      { limits: { gpu: 2 } },
    ],
    [
      'was added by hand',
      {},
      [
        ['/endpoint', {}],
        ['/endpoint/host', undefined],
      ],
      { endpoint: {} },
    ],
    ['has required fields', { endpoint: { host: 'a' } }, [['/endpoint/host', undefined]], { endpoint: {} }],
    ['may hold a secret', { account: { user: 'a' } }, [['/account/user', undefined]], { account: {} }],
    ['is an item of a list', { taints: [{ key: 'a' }] }, [['/taints/0/key', undefined]], { taints: [{}] }],
  ])('keeps an object that %s', (_, base, steps, expected) => {
    expect(edited(base, ...steps)).toEqual(expected);
  });

  test('an edit of a whole list takes the place of earlier edits inside it', () => {
    const base = { taints: [{ key: 'a' }, { key: 'b' }] };
    const draft = edited(
      base,
      ['/taints/0/key', 'x'],
      ['/taints', [{ key: 'b' }, { key: 'x' }]],
      ['/taints/1/value', 'v'],
    );
    expect(draft).toEqual({ taints: [{ key: 'b' }, { key: 'x', value: 'v' }] });
  });
});

test('the edits between two documents turn the one into the other', () => {
  fc.assert(
    fc.property(documents, documents, (base, draft) => {
      const edits = editsBetween(base, draft);
      expect(equal(applyEdits(kitchenSink, base, edits), draft)).toBe(true);
      for (const path of edits.keys()) {
        expect(equal(getAt(base, path), getAt(draft, path))).toBe(false);
        expect([...edits.keys()].filter((other) => isWithin(other, path))).toEqual([path]);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a block that came with a copy or a resumed draft stays when its last field is cleared', () => {
  expect(edited({}, ['/endpoint', { host: 'a' }], ['/endpoint/host', undefined])).toEqual({ endpoint: {} });
  expect(edited({}, ['/limits', { cpu: 1 }], ['/limits/cpu', undefined])).toEqual({});
});

test('a list that is null becomes a list when a field of its item is set', () => {
  expect(edited({ taints: null }, ['/taints/0/key', 'a'])).toEqual({ taints: [{ key: 'a' }] });
});
