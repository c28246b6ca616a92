import { expect, test } from 'vitest';
import { InFlightLimit } from './in-flight.ts';

test("a caller's fourth large request waits for one of three to end, and holds up nobody else", async () => {
  const inFlight = new InFlightLimit();
  const ends = [];
  const begin = (caller, share) =>
    inFlight.run(caller, async (weigh) => {
      weigh(share / 2);
      weigh(share);
      await new Promise((end) => ends.push(end));
    });
  const [first] = [begin('ada', 0.9), begin('ada', 0.9), begin('ada', 0.9)];
  await expect(begin('ada', 0.5)).rejects.toMatchObject({ code: 'rate-limited' });
  void begin('ada', 0.1);
  void begin('bo', 1);
  expect(ends).toHaveLength(5);
  ends[0]();
  await first;
  void begin('ada', 1);
  expect(ends).toHaveLength(6);
});
