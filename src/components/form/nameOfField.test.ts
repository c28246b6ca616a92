import { expect, test } from 'vitest';
import { shortNameOfField, withFieldNames } from './nameOfField.ts';

const schema = {
  type: 'object',
  properties: {
    limits: { type: 'object', title: 'Limits', additionalProperties: { type: 'integer' } },
    caps: { type: 'object', 'x-ui': { itemName: 'limit' }, additionalProperties: { type: 'integer' } },
    'example.com/zone': { type: 'string', title: 'Zone' },
  },
} as const;

test.each([
  ['/limits/cpu: Too low. /example.com~1zone: Required.', 'Limits › cpu: Too low. Zone: Required.'],
  ['It does not set /example.com~1zone.', 'It does not set Zone.'],
  ['/limits is fixed at creation.', 'Limits is fixed at creation.'],
  ['Mount /dev/xvda, as base/limits says, at / or /.', 'Mount /dev/xvda, as base/limits says, at / or /.'],
])('%s', (message, shown) => expect(withFieldNames(schema, message)).toBe(shown));

test.each([
  ['/caps/cpu', 'cpu limit'],
  ['/limits/cpu', 'cpu in Limits'],
  ['/example.com~1zone', 'Zone'],
])('%s is "%s" in a title', (path, name) => expect(shortNameOfField(schema, path)).toBe(name));
