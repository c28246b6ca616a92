import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { apiAt } from './api.ts';
import { startGateway, type Gateway, type SandboxEstate } from './gateway.ts';
import { addLag } from './lag.ts';

export { expect };
export { createPath, detailPath, editPath } from './api.ts';

interface Fixtures {
  sandbox: SandboxEstate;
  gateway: Gateway;
  api: ReturnType<typeof apiAt>;
}

/** Each test starts on a fresh sandbox, and fails on an uncaught error or a breach of the security policy. */
export const test = base.extend<Fixtures, { running: Map<SandboxEstate, Gateway> }>({
  // Starting a gateway costs a quarter of a test, so a worker keeps one for each estate and resets it.
  running: [
    async ({}, use) => {
      const running = new Map<SandboxEstate, Gateway>();
      await use(running);
      for (const gateway of running.values()) await gateway.stop();
    },
    { scope: 'worker' },
  ],
  /** For another estate: `test.use({ sandbox: 'company' })`. */
  sandbox: ['basic', { option: true }],
  gateway: async ({ sandbox, running }, use) => {
    const used = running.get(sandbox);
    if (used) await apiAt(used.url).call('POST', 'sandbox/reset');
    else running.set(sandbox, await startGateway({ sandbox }));
    await use(running.get(sandbox)!);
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
  // Only a page with frames needs the second page that axe otherwise opens.
  const axe = new AxeBuilder({ page }).setLegacyMode(page.frames().length === 1);
  const { violations } = await axe.options({ resultTypes: ['violations'] }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`)).toEqual(
    [],
  );
}
