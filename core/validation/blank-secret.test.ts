import { expect, test } from 'vitest';
import { createValidator } from './validate.ts';

const validate = createValidator({
  type: 'object',
  properties: {
    keys: { type: 'array', items: { type: 'string', writeOnly: true } },
    password: { type: 'string', format: 'password', 'x-sensitive': true },
    script: { type: 'string', 'x-sensitive': true },
    note: { type: 'string' },
  },
});

test('only keys and passwords may not be blank, and they may hold spaces', () => {
  const issues = validate({ keys: [' a b ', '\n'], password: ' ', script: '\n', note: ' ' });
  expect(issues.map(({ path, severity }) => `${severity} ${path}`)).toEqual([
    'error /keys/1',
    'error /password',
  ]);
});
