import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { defineConfig } from '@playwright/test';
import { findChromium, QUIET_FLAGS } from './scripts/chromium.ts';

// A test is over before V8's optimising compiler has earned back its own time. Benchmarks keep it.
setFlagsFromString('--no-opt');
process.env.GATEWAY_NODE_FLAGS ??= '--no-opt';
const BRIEF_PAGES = '--js-flags=--max-opt=1';

export default defineConfig({
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // Each test has a gateway of its own, and a worker keeps about one core busy.
  fullyParallel: true,
  workers: Math.min(availableParallelism(), 4),
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    reducedMotion: 'reduce',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: [...QUIET_FLAGS, BRIEF_PAGES] },
  },
  projects: [
    { name: 'sandbox', testDir: 'e2e' },
    // These need published material or real services, which .ci/run provides.
    { name: 'conformance', testDir: 'conformance/browser', fullyParallel: false },
  ],
});
