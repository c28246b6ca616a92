import { defineConfig } from 'vitest/config';

const patience = { testTimeout: 60_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['{core,providers,server,src}/**/*.test.ts'], ...patience } },
      // These need published material or real services, which .ci/run provides.
      { test: { name: 'conformance', include: ['conformance/**/*.test.ts'], ...patience } },
    ],
  },
});
