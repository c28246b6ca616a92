import { defineConfig } from '@playwright/test';

// Playwright is only the runner here: it drives no Firefox or WebKit but its own patched builds.
export default defineConfig({
  testMatch: '*.flows.ts',
  outputDir: '../../test-results/browsers',
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // One worker for each browser, which it starts once.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'firefox', workers: 1, use: { browserName: 'firefox' } },
    { name: 'webkit', workers: 1, use: { browserName: 'webkit' } },
  ],
});
