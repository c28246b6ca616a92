import fc from 'fast-check';
import { expect, test } from 'vitest';
import { covers, formatScope, intersect, parseScope, touches } from './scopes.ts';

const scope = (text: string) => parseScope(text)!;
const address = { connection: 'prod', kind: 'fleet', parent: 'a/b', id: 'general' };

test.each(['*', 'prod', 'prod/*', '*/fleet', 'prod/*/a%2Fb', 'prod/fleet/a%2Fb/general'])(
  '%s covers it',
  (text) => {
    expect(covers(scope(text), address)).toBe(true);
  },
);

test.each(['pro', 'prod2', 'pro*', 'prod/fleet/a/b', 'prod/%2A', 'prod/fleet/a%2Fb/gen', 'PROD'])(
  '%s does not',
  (text) => {
    expect(covers(scope(text), address)).toBe(false);
  },
);

test.each(['', 'prod/', '/prod', 'a//b', 'a/b/c/d/e', '%zz'])('"%s" is not a scope', (text) => {
  expect(parseScope(text)).toBeUndefined();
});

test('a narrow scope touches what lies above it, without covering it', () => {
  const kind = { connection: 'prod', kind: 'fleet' };
  expect([touches(scope('prod/*/team-a'), kind), covers(scope('prod/*/team-a'), kind)]).toEqual([
    true,
    false,
  ]);
  expect(touches(scope('prod/*/team-a'), { ...kind, parent: 'team-b' })).toBe(false);
});

const name = fc.constantFrom('a', 'b', '*', 'a/b');
const anyScope = fc.array(fc.option(name, { freq: 2 }), { minLength: 1, maxLength: 4 });

test('an intersection covers exactly what both scopes cover', () => {
  const anyAddress = fc.record({ connection: name, kind: name, parent: name, id: name });
  fc.assert(
    fc.property(anyScope, anyScope, anyAddress, (a, b, target) => {
      const both = intersect(a, b);
      expect(both !== undefined && covers(both, target)).toBe(covers(a, target) && covers(b, target));
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test('a scope survives being written and read', () => {
  fc.assert(
    fc.property(anyScope, (written) => {
      expect(parseScope(formatScope(written))).toEqual(written);
    }),
    { seed: 1 },
  );
});
