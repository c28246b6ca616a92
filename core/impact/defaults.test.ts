import { expect, it } from 'vitest';
import { diff } from '../diff.ts';
import type { JsonObject } from '../json.ts';
import type { Schema } from '../schema/types.ts';
import { assess } from './assess.ts';

const schema: Schema = {
  'x-dialect': 'kubernetes',
  properties: {
    // As in AWS's NodePool CRD, only the block has a default.
    disruption: {
      default: { wait: '0s' },
      properties: { wait: { 'x-impact': 'running-nodes', 'x-effect': { when: 'shortened' } } },
    },
    disk: { 'x-impact': 'replaces-nodes', properties: { size: { default: 20 } } },
  },
};

function impacts(before: JsonObject, after: JsonObject, root = schema) {
  return diff(root, before, after).map((each) => assess(root, each, 'sensitive', { before, after }).impact);
}

it("takes a removed block's own default", () => {
  expect(impacts({ disruption: { wait: '5m' } }, {})).toEqual(['running-nodes']);
  expect(impacts({ disruption: { wait: '0s' } }, {})).toEqual(['none']);
});

it("takes a field's default only while its block stays", () => {
  expect(impacts({ disk: { size: 20 } }, { disk: {} })).toEqual(['none']);
  expect(impacts({ disk: { size: 20 } }, {})).toEqual(['replaces-nodes']);
});

it('trusts only an API server to fill a default in', () => {
  const plain = { properties: schema.properties };
  expect(impacts({ disk: { size: 20 } }, { disk: {} }, plain)).toEqual(['replaces-nodes']);
});
