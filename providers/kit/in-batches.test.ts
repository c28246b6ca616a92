import { expect, test } from 'vitest';
import { inBatches } from './in-batches.ts';

test('a long list keeps its order, and others get a turn within it', async () => {
  const items = Array.from({ length: 450 }, (_, at) => at);
  let [converted, beforeTurn] = [0, 0];
  setImmediate(() => (beforeTurn = converted));
  expect(await inBatches(items, async (item) => (converted++, item))).toEqual(items);
  expect(beforeTurn).toBe(200);
});
