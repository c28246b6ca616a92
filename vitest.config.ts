import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const RELEASED = 'conformance/released/*.test.ts';
const SLOW = /\/(soak|wave-soak|crash|limits|package|scheduler)\.test\.ts$/;

/** On a new machine Vitest starts the longest files first, and the slowest of ours are short. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    // One more than the cores, since tests also wait: for the disk, a server's start or a poll.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Files share their modules: importing them afresh for each took longer than the tests.
    isolate: false,
    sequence: { sequencer: SlowFirst },
    unstubEnvs: true,
    unstubGlobals: true,
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 20_000 } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['{core,providers,server,src}/**/*.test.ts'] } },
      // These need published material or real services, which .ci/run provides.
      {
        extends: true,
        test: { name: 'conformance', include: ['conformance/**/*.test.ts'], exclude: [RELEASED] },
      },
      // Apart, since they share one build of the release and need none of the vendors' files.
      {
        extends: true,
        test: {
          name: 'released',
          include: [RELEASED],
          globalSetup: 'conformance/released/release.ts',
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
