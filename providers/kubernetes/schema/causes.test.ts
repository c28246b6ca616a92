import { expect, it } from 'vitest';
import { explain, type Refusal } from '../client/refusals.ts';
import { array, object, string, stringMap } from '../sandbox/definition.ts';
import { issueOf } from './causes.ts';

const schema = object({
  spec: object({
    location: string,
    tags: stringMap,
    'a.b': string,
    rules: array(object({ key: string })),
    byZone: { type: 'object', additionalProperties: object({ size: string }) },
  }),
});

function issueFor(field: string, message: string) {
  const json = { kind: 'Status', reason: 'Invalid', details: { causes: [{ field, message }] } };
  return issueOf(schema, (explain({ status: 422, json }) as Refusal).causes[0]);
}

it.each([
  ['<nil>', ''],
  ['spec.rules[1].key', '/spec/rules/1/key'],
  ['spec.tags.example.com/team', '/spec/tags/example.com~1team'],
  ['spec.tags[example.com/team]', '/spec/tags/example.com~1team'],
  ['spec.a.b', '/spec/a.b'],
  ['spec.byZone.eu.central.size', '/spec/byZone/eu.central/size'],
  ['spec.constructor', '/spec/constructor'],
  ['metadata.labels.example.com/a', '/metadata/labels/example.com~1a'],
])('places %s', (field, path) => {
  expect(issueFor(field, 'bad').path).toBe(path);
});

it.each([
  ['Required value', 'Required.'],
  [`Invalid value: "a: \\"b\\": c": spec.x in body should match '^a$'`, "Should match '^a$'."],
  ['Invalid value: {"script":"x: y"}: it is too long', 'It is too long.'],
  ['Invalid value: 0: spec.x in body should be greater than 1', 'Should be greater than 1.'],
  ['Invalid value: host names are restricted: sorry', 'Host names are restricted: sorry.'],
  ['Unsupported value: "x": supported values: "a", "b"', 'Supported values: "a", "b".'],
  ['Duplicate value: "a"', 'This repeats an earlier entry.'],
])('words %s without its value', (message, said) => {
  expect(issueFor('spec.tags', message).message).toBe(said);
});

it("moves a rule's message to the field that it names", () => {
  expect(issueFor('spec', 'Invalid value: "object": location is required here').path).toBe('/spec/location');
});
