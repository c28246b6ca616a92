import { expect, onTestFinished, test, vi } from 'vitest';
import { sortInSlices } from './in-slices.ts';

test('a long list is sorted as `toSorted` would, with turns for others in between', async () => {
  const items = Array.from({ length: 5001 }, (_, at) => ({ at, value: (at * 7919) % 101 }));
  const expected = items.toSorted((a, b) => a.value - b.value);
  // A comparison seems to take ten microseconds.
  let [compared, sinceTurn, mostInATurn] = [0, 0, 0];
  vi.stubGlobal('performance', { now: () => compared / 100 });
  let timer = setImmediate(function turn() {
    sinceTurn = 0;
    timer = setImmediate(turn);
  });
  onTestFinished(() => (vi.unstubAllGlobals(), clearImmediate(timer)));
  const sorted = await sortInSlices(items, (a, b) => {
    compared++;
    mostInATurn = Math.max(mostInATurn, ++sinceTurn);
    return a.value - b.value;
  });
  expect(sorted.map(({ at }) => at).join()).toBe(expected.map(({ at }) => at).join());
  expect(mostInATurn).toBeLessThan(compared / 3);
});
