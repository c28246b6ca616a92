import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setAt } from '../pointer.ts';
import { celRules } from './cel/rules.ts';
import { createValidator } from './validate.ts';

const withRules = (...rules) => ({
  type: 'object',
  'x-kubernetes-validations': rules.map((rule) => ({ rule })),
});

test('a rule that held is run again only when a value that it uses changes', () => {
  const ran = [];
  const engine = {
    ...celRules,
    compileRule(rule) {
      const program = celRules.compileRule(rule);
      return { ...program, run: (input) => (ran.push(rule), program.run(input)) };
    },
  };
  const [ofA, ofB, ofAll] = ['self.?o.a.orValue(0) > 0', "self.o['b'] > 0", 'self.size() > 0'];
  const validate = createValidator(withRules(ofA, ofB, ofAll), engine);
  const draft = { o: { a: 1, b: 1 } };
  validate(draft);
  ran.length = 0;
  expect(validate(setAt(draft, '/o/b', 0))).toMatchObject([{ message: `Must satisfy the rule ${ofB}` }]);
  expect(ran).toEqual([ofB, ofAll]);
});

test('a validator that has seen earlier drafts finds what a new one does', () => {
  const schema = withRules(
    '!has(self.a)',
    'has(self.a.b)',
    'self.a.b == 1',
    'self.?a.b.orValue(1) == 1',
    "self[?'a'][?'a-b'].orValue(1) == 1",
    '!has(self.a.a__dash__b)',
    'self.a[self.b] == 1',
    'self.?a[?self.b].orValue(1) == 1',
    "'b' in self.a",
    'self.a[0] == 1',
    'self.all(key, self[key] != 2)',
    'self.a.all(key, value, value == 1)',
    'self.?a.optMap(a, a.size()).orValue(0) < 2',
    '[self][0].b == 1',
    '{self.b: self.a}.size() == 1',
    'self.?b == oldSelf.?b',
  );
  const edit = fc.tuple(
    fc.constantFrom('/a', '/b', '/a/b', '/a/a-b', '/c'),
    fc.constantFrom(undefined, null, 1, 2, 'b', 'a-b', {}, [1], [2]),
    fc.constantFrom({}, { b: 1 }),
  );
  fc.assert(
    fc.property(fc.array(edit, { minLength: 12 }), (edits) => {
      const validate = createValidator(schema, celRules);
      let draft = {};
      for (const [path, value, base] of edits) {
        draft = setAt(draft, path, value);
        expect(validate(draft, { base })).toEqual(createValidator(schema, celRules)(draft, { base }));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});
