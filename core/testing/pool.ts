import fc from 'fast-check';
import type { Json, JsonObject } from '../json.ts';
import type { Schema } from '../schema/types.ts';

const text: Schema = { type: 'string' };

/** One of each shape that editing treats in its own way. */
export const pool: Schema = {
  type: 'object',
  properties: {
    size: { type: 'integer', 'x-impact': 'none' },
    labels: { type: 'object', additionalProperties: text, 'x-impact': 'replaces-nodes' },
    zones: { type: 'array', items: text, 'x-kubernetes-list-type': 'set' },
    args: { type: 'array', items: text },
    script: { type: 'string', 'x-sensitive': true, 'x-impact': 'new-nodes' },
    cloud: {
      type: 'object',
      required: ['enabled'],
      properties: {
        enabled: { type: 'boolean', 'x-impact': 'replaces-nodes' },
        region: { type: 'string', 'x-impact': 'new-nodes' },
        apiKey: { type: 'string', writeOnly: true, 'x-impact': 'none' },
      },
    },
    users: {
      type: 'array',
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['login'],
      items: {
        type: 'object',
        properties: {
          login: { type: 'string', 'x-impact': 'none' },
          shell: { type: 'string', 'x-impact': 'running-nodes' },
          home: text,
          password: { type: 'string', writeOnly: true },
        },
      },
    },
    files: {
      type: 'array',
      items: { type: 'object', properties: { path: text, mode: text, content: { 'x-sensitive': true } } },
    },
    vault: { type: 'object', 'x-sensitive': true, properties: { url: text, token: { writeOnly: true } } },
    agent: {
      type: 'array',
      maxItems: 1,
      items: { type: 'object', properties: { name: text, port: {}, token: { writeOnly: true } } },
    },
  },
};

const word = fc.constantFrom('a', 'b', '');
const some = (fields: Record<string, fc.Arbitrary<unknown>>, requiredKeys: string[] = []) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true }) as fc.Arbitrary<JsonObject>;
const awkwardKey = fc.constantFrom('a.b/c', '__proto__', 'constructor', '8080', '~');
const login = fc.constantFrom('root', 'ops', 'ci', 'web');

const fields: Record<string, fc.Arbitrary<Json>> = {
  size: fc.constantFrom(0, 1, 2),
  labels: fc
    .array(fc.tuple(awkwardKey, word), { maxLength: 4 })
    .map((entries) => Object.fromEntries(entries)),
  zones: fc.shuffledSubarray(['1', '2', '3']),
  args: fc.array(word, { maxLength: 2 }),
  cloud: some({ enabled: fc.boolean(), region: word }, ['enabled']),
  users: fc.uniqueArray(some({ login, shell: word, home: word }, ['login']), {
    selector: (user) => user.login,
  }),
  agent: fc.array(some({ name: word, port: fc.constantFrom(0, 80) }), { maxLength: 1 }),
  unknown: fc.constantFrom<Json>(0, false, '', [], {}, { deep: 1 }, { deep: 2, er: 3 }),
};

/** Documents drawn from few values, so that two of them often agree in part. */
export const documents = some(fields);
