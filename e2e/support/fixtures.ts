import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { apiAt } from './api.ts';
import { startGateway, type Gateway } from './gateway.ts';
import { addLag } from './lag.ts';

export { expect };
export { createPath, detailPath, editPath } from './api.ts';

/** Each test gets a sandbox of its own, and fails on an uncaught error or a breach of the security policy. */
export const test = base.extend<{ gateway: Gateway; api: ReturnType<typeof apiAt> }>({
  gateway: async ({}, use) => {
    const gateway = await startGateway();
    await use(gateway);
    await gateway.stop();
  },
  baseURL: ({ gateway }, use) => use(gateway.url),
  api: ({ gateway }, use) => use(apiAt(gateway.url)),
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    if (process.env.LAG_MS) await addLag(page, Number(process.env.LAG_MS));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`)).toEqual(
    [],
  );
}
