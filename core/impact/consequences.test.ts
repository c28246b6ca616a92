import { describe, expect, it } from 'vitest';
import { diff } from '../diff.ts';
import type { Json, JsonObject } from '../json.ts';
import type { Effect, Impact } from '../schema/annotations.ts';
import type { Schema } from '../schema/types.ts';
import { pool } from '../testing/pool.ts';
import { assess, verdictsOn } from './assess.ts';
import { consequencesOf, type WriteFacts } from './consequences.ts';

const field = (effect: Effect, rest: Schema = {}, impact: Impact = 'replaces-nodes'): Schema => ({
  'x-impact': impact,
  'x-effect': effect,
  ...rest,
});
const schema: Schema = {
  properties: {
    tags: field({ note: 'Tags are hashed.' }),
    arch: field({ when: 'narrowed', nodeLabel: 'arch' }, { default: ['amd64'] }),
    zones: field({ when: 'narrowed', nodeLabel: 'zone' }),
    excluded: field({ when: 'extended', nodeLabel: 'zone' }),
    aws: field({ when: 'switched-off', nodeLabel: 'cloud', nodeLabelValue: 'aws' }),
    requirements: field({ when: 'requirements' }),
    taints: field({ when: 'members-changed', otherwise: 'none' }),
    image: field({ when: 'replaced', partial: true, likely: true }),
    limit: field({ when: 'lowered', otherwise: 'none', evicts: true, partial: true }, {}, 'running-nodes'),
    profile: field({ evicts: true, partial: true, likely: true }, {}, 'running-nodes'),
    floor: field({ when: 'raised' }, {}, 'running-nodes'),
    policy: field({ to: ['eager'] }),
    disk: { 'x-impact': 'new-nodes' },
  },
};
const items = [
  { name: 'one', labels: { arch: 'amd64', zone: 'a', cpu: '2', cloud: 'aws' } },
  { name: 'two', labels: { arch: 'amd64', zone: 'b', cpu: '8', cloud: 'gcp' } },
  { name: 'three', labels: { arch: 'arm64', cpu: '8', cloud: 'aws' } },
];

function consequencesFor(
  before: JsonObject,
  after: JsonObject,
  circumstances: WriteFacts = { nodes: { items } },
) {
  const verdicts = diff(schema, before, after).flatMap((difference) => verdictsOn(schema, difference));
  return consequencesOf(verdicts, circumstances);
}
const only = (key: string, value: Json | undefined): JsonObject =>
  value === undefined ? {} : { [key]: value };
const rule = (key: string, operator: string, ...values: string[]) => [{ key, operator, values }];
const NEW_NODES = 'Applies to new nodes only';

describe('the opening sentence', () => {
  it.each<[string, Json | undefined, Json | undefined, string]>([
    ['tags', undefined, { a: 'b' }, 'Replaces 3 of 3 nodes'],
    ['arch', undefined, ['amd64', 'arm64'], NEW_NODES],
    ['arch', ['amd64', 'arm64'], undefined, 'Replaces 1 of 3 nodes'],
    ['arch', ['amd64', 'arm64'], [], 'Replaces 1 of 3 nodes'],
    ['zones', ['a'], undefined, NEW_NODES],
    ['zones', undefined, ['a'], 'Replaces up to 2 of 3 nodes'],
    ['excluded', ['c'], ['c', 'a'], 'Replaces up to 2 of 3 nodes'],
    ['excluded', ['c', 'a'], ['c'], NEW_NODES],
    ['aws', { enabled: true }, undefined, 'Replaces 2 of 3 nodes'],
    ['aws', { enabled: true }, { enabled: true, role: 'x' }, NEW_NODES],
    ['requirements', rule('cpu', 'Gt', '1'), rule('cpu', 'Gt', '4'), 'Replaces 1 of 3 nodes'],
    ['requirements', rule('cpu', 'Gt', '4'), rule('cpu', 'Gt', '1'), NEW_NODES],
    ['requirements', rule('cpu', 'In', '2', '8'), rule('cpu', 'Lt', '9'), NEW_NODES],
    ['requirements', [], rule('arch', 'NotIn', 'amd64'), 'Replaces 2 of 3 nodes'],
    ['requirements', [], rule('zone', 'In', 'a', 'b'), 'Replaces 1 of 3 nodes'],
    ['requirements', [], rule('cpu', 'Lt', '64'), `${NEW_NODES}: all 3 running nodes still fit`],
    [
      'requirements',
      [],
      Array(101)
        .fill(rule('cpu', 'Gt', '4'))
        .flat(),
      'Replaces 1 of 3 nodes',
    ],
    // Widened, but past 100 requirements on a label only the nodes can show it.
    [
      'requirements',
      Array(100)
        .fill(rule('cpu', 'Gt', '4'))
        .flat(),
      rule('cpu', 'Gt', '1'),
      NEW_NODES,
    ],
    [
      'requirements',
      Array(101)
        .fill(rule('cpu', 'Gt', '4'))
        .flat(),
      rule('cpu', 'Gt', '1'),
      `${NEW_NODES}: all 3 running nodes still fit`,
    ],
    ['taints', [{ key: 'a' }, { key: 'b' }], [{ key: 'b' }, { key: 'a' }], 'Does not affect any node'],
    ['taints', [{ key: 'a' }], [{ key: 'a', value: 'b' }], 'Replaces 3 of 3 nodes'],
    ['image', undefined, 'b', NEW_NODES],
    ['image', 'a', 'b', 'Likely replaces up to 3 nodes'],
    ['limit', undefined, 0, 'Can evict pods from up to 3 nodes'],
    ['limit', 8, undefined, 'Does not affect any node'],
    ['profile', 'calm', 'eager', 'Likely evicts pods from up to 3 nodes'],
    ['floor', 1, 2, 'Changes 3 of 3 nodes'],
    ['policy', 'calm', 'eager', 'Replaces 3 of 3 nodes'],
    ['policy', 'eager', 'calm', NEW_NODES],
    ['novel', 1, 2, 'The effect on running nodes is unknown'],
    ['disk', 1, 1, 'Nothing changes'],
  ])('for %s from %j to %j is "%s"', (key, before, after, sentence) => {
    const consequences = consequencesFor(only(key, before), only(key, after));
    expect(consequences.sentence).toBe(sentence);
    expect(consequences.disruptive).toBe(/replaces|evict|unknown/i.test(sentence));
  });

  it('counts each node once, exactly when a certain change covers an uncertain one', () => {
    expect(
      consequencesFor(
        {},
        { zones: ['a'], requirements: rule('cpu', 'Lt', '4') },
        { nodes: { items }, pace: 'at most 10% at a time' },
      ),
    ).toEqual({
      sentence: 'Replaces 2 of 3 nodes, at most 10% at a time',
      disruptive: true,
      nodes: { names: ['two', 'three'], total: 3, exact: true },
      notes: [],
    });
  });

  it('never lets a known effect hide an unknown one', () => {
    expect(consequencesFor({}, { floor: 1, novel: 1 })).toMatchObject({
      sentence: 'Changes 3 of 3 nodes; the effect of other changes is unknown',
      disruptive: true,
    });
    expect(consequencesFor({}, { requirements: rule('cpu', 'Lt', '64'), novel: 1 }).disruptive).toBe(true);
  });

  it('does not take unreadable nodes for none', () => {
    expect(consequencesFor({}, { tags: {} }, { nodes: { items: [], unavailable: 'Forbidden.' } })).toEqual({
      sentence: 'Replaces an unknown number of nodes',
      disruptive: true,
      notes: ['Tags are hashed.', 'The nodes cannot be read. Forbidden.'],
    });
  });
});

describe('assess', () => {
  const changes = (before: JsonObject, after: JsonObject) =>
    diff(pool, before, after).map((each) => assess(pool, each));

  it('gives each field of a new block its own impact and masking', () => {
    expect(changes({ script: 'a' }, { script: null, cloud: { region: 'r', apiKey: 'k' } })).toEqual([
      { path: '/script', hidden: 'cleared', impact: 'new-nodes' },
      { path: '/cloud/region', after: 'r', impact: 'new-nodes' },
      { path: '/cloud/apiKey', hidden: 'set', impact: 'none' },
    ]);
  });

  it('judges a new item by its gravest field', () => {
    expect(changes({}, { users: [{ login: 'a', shell: 'sh' }] })).toMatchObject([
      { impact: 'running-nodes' },
    ]);
  });

  it('shows no key or value from within a sensitive object', () => {
    expect(changes({ vault: { a: 1 } }, { vault: { b: 2 } })).toEqual([
      { path: '/vault', hidden: 'replaced', impact: 'unknown' },
    ]);
  });
});
