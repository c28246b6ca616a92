import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { Locks } from '#server/base/store/locks.ts';
import { Sampler } from './sampler.ts';

afterEach(() => void vi.useRealTimers());

const HOUR_MS = 60 * 60_000;

/** Replicas of a gateway whose one connection has `errors`, on one store. */
function startReplicas(count) {
  vi.useFakeTimers({ now: new Date('2026-08-06T01:00:00Z') });
  const world = { errors: [], saved: [] };
  const sources = {
    connections: { all: [{ id: 'prod', sandbox: false }] },
    estate: {
      look: async () => [{ checkedAt: new Date(), errors: () => world.errors }],
      listing: { select: () => ({ resources: [] }) },
    },
    usages: { of: async () => [] },
    samples: {
      between: async (day) => world.saved.filter((sample) => sample.day === day).slice(-1),
      save: async (samples) => void world.saved.push(...samples),
      forgetBefore: async () => {},
    },
    locks: new Locks(),
  };
  const warn = ({ err }) => expect.unreachable(err);
  for (const sampler of Array.from({ length: count }, () => new Sampler(sources, { warn }))) {
    onTestFinished(() => sampler.close());
  }
  return world;
}

it('samples each day once among replicas, with nobody looking', async () => {
  const world = startReplicas(3);
  await vi.advanceTimersByTimeAsync(50 * HOUR_MS);
  expect(world.saved.map(({ day }) => day)).toEqual(['2026-08-06', '2026-08-07', '2026-08-08']);
});

it('replaces a sample that has gaps only with one that has fewer', async () => {
  const world = startReplicas(1);
  world.errors = [{ kind: 'pools' }];
  await vi.advanceTimersByTimeAsync(HOUR_MS);
  world.errors = [{ kind: 'pools' }, { kind: 'classes' }];
  await vi.advanceTimersByTimeAsync(5 * HOUR_MS);
  world.errors = [];
  await vi.advanceTimersByTimeAsync(12 * HOUR_MS);
  expect(world.saved.map(({ unread }) => unread.length)).toEqual([1, 0]);
});
