import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { paced } from './paced.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function counting(takesMs: number) {
  let reads = 0;
  const ask = paced(() => new Promise((resolve) => setTimeout(() => resolve(++reads), takesMs)));
  return async (afterMs: number) => {
    await vi.advanceTimersByTimeAsync(afterMs);
    const answer = ask();
    await vi.advanceTimersByTimeAsync(takesMs);
    return answer;
  };
}

test('a quick read is shared for a second, and then made afresh', async () => {
  const ask = counting(10);
  expect([await ask(0), await ask(900), await ask(200)]).toEqual([1, 1, 2]);
});

test('a slow read rests ten times as long, is repeated behind the old answer, and is forgotten when nobody asks', async () => {
  const ask = counting(5000);
  expect([await ask(0), await ask(40_000), await ask(6000), await ask(0), await ask(16 * 60_000)]).toEqual([
    1, 1, 1, 2, 3,
  ]);
});
