import { expect, test } from 'vitest';
import { findField, findFieldInText } from './refusals.ts';
import { block, text } from './schema.ts';

const schema = block('', '', { name: text(''), eks: block('', '', { instanceProfileArn: text('') }) });
const sent = {
  customTaints: [{ key: 'a' }, { key: 'b', effect: 'x' }],
  labels: { 'example.com/team': 'a' },
  pool: { name: 'p' },
};

test.each([
  ['eks.instance_profile_arn', '/eks/instanceProfileArn'],
  ['UpdateRequest.Config.Eks.InstanceProfileArn', '/eks/instanceProfileArn'],
  ['instanceProfileArn', '/eks/instanceProfileArn'],
  ['body.custom_taints[1].key', '/customTaints/1/key'],
  ["labels['example.com/team']", '/labels/example.com~1team'],
  ['request.pool.name', '/pool/name'],
  ['name', '/name'],
  ['key', undefined],
  ['surname', undefined],
  ['', undefined],
])('%s is at %s', (name, pointer) => {
  expect(findField(name, schema, sent)).toBe(pointer);
});

test.each([
  ['Bad value: customTaints[1].effect is unknown.', '/customTaints/1/effect'],
  ['"name" is too long', '/name'],
  ['the name of the pool is in use', undefined],
])('"%s" is about %s', (message, pointer) => {
  expect(findFieldInText(message, schema, sent)).toBe(pointer);
});
