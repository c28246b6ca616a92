import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { findChromium, QUIET_FLAGS } from './scripts/chromium.ts';

export default defineConfig({
  timeout: 120_000,
  expect: { timeout: 20_000 },
  fullyParallel: true,
  // One more than the cores, since flows also wait: for a roll's next batch, or the app's next refresh.
  workers: Math.min(availableParallelism() + 1, 5),
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    reducedMotion: 'reduce',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: QUIET_FLAGS },
  },
  projects: [
    { name: 'sandbox', testDir: 'e2e' },
    // These need published material or real services, which .ci/run provides.
    { name: 'conformance', testDir: 'conformance/browser', fullyParallel: false, workers: 2 },
  ],
});
