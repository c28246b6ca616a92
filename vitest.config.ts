import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const RELEASED = 'conformance/released/*.test.ts';

export default defineConfig({
  test: {
    // One more than the cores, since tests also wait: for the disk, a server's start or a poll.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Files share their modules: importing them afresh for each took longer than the tests.
    isolate: false,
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
