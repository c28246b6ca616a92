import { expect, test } from 'vitest';
import { fleetSchema } from '#providers/cloudfleet/schema/fleet.ts';
import { readUpstream } from './upstream.ts';

const published: Record<string, string[]> = JSON.parse(readUpstream('cloudfleet/enums.json'));
const constraints = fleetSchema.properties!.constraints!.properties!;

test('a fleet has the four published constraints', () => {
  expect(Object.keys(constraints).toSorted()).toEqual(Object.keys(published).toSorted());
});

test.each(Object.entries(published))('%s allows and offers exactly the published values', (key, values) => {
  const items = constraints[key]!.items!;
  const sorted = (list: unknown[]) => list.map(String).toSorted();
  expect(sorted(items.enum!)).toEqual(sorted(values));
  expect(sorted(items['x-ui']!.options!.map(({ value }) => value))).toEqual(sorted(values));
});
