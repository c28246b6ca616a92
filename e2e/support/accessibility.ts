import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import type Axe from 'axe-core';

declare const axe: typeof Axe;

const source = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** Runs all of axe's default rules on a page and its frames. */
export async function expectAccessible(page: Page) {
  for (const frame of page.frames()) {
    // Once for each document: loading axe costs about as much as running it.
    if (await frame.evaluate(() => 'axe' in window)) continue;
    await frame.evaluate(`${source}; axe.configure({ allowedOrigins: ['<unsafe_all_origins>'] })`);
  }
  const violations = await page.evaluate(async () => {
    const results = await axe.run({ resultTypes: ['violations'], selectors: false });
    return results.violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' | ')}`);
  });
  expect(violations).toEqual([]);
}
