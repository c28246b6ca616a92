import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const patience = { testTimeout: 60_000, hookTimeout: 120_000 };
const RELEASED = 'conformance/released/*.test.ts';

export default defineConfig({
  test: {
    maxWorkers: Math.min(availableParallelism(), 4),
    projects: [
      // Files share their modules: importing them afresh for each took longer than the tests.
      {
        test: {
          name: 'unit',
          isolate: false,
          unstubEnvs: true,
          unstubGlobals: true,
          include: ['{core,providers,server,src}/**/*.test.ts'],
          ...patience,
        },
      },
      // These need published material or real services, which .ci/run provides.
      {
        test: {
          name: 'conformance',
          include: ['conformance/**/*.test.ts'],
          exclude: [RELEASED],
          ...patience,
        },
      },
      // Apart, since they share one build of the release and need none of the vendors' files.
      {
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
