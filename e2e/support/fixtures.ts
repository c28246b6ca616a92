import { test as base, expect } from '@playwright/test';
import { apiAt } from './api.ts';
import { GatewayPool } from './gateway-pool.ts';
import type { Gateway, SandboxEstate } from './gateway.ts';
import { addLag } from './lag.ts';

export { expect };
export { expectAccessible } from './accessibility.ts';
export { createPath, detailPath, editPath } from './api.ts';

interface Fixtures {
  sandbox: SandboxEstate;
  gateways: GatewayPool;
  gateway: Gateway;
  api: ReturnType<typeof apiAt>;
}

/** Each test starts on a fresh sandbox, and fails on an uncaught error or a breach of the security policy. */
export const test = base.extend<Fixtures, { pool: GatewayPool }>({
  pool: [
    async ({}, use) => {
      const pool = new GatewayPool();
      await use(pool);
      await pool.stop();
    },
    { scope: 'worker' },
  ],
  gateways: async ({ pool }, use) => {
    await use(pool);
    pool.suspend();
  },
  /** For another estate: `test.use({ sandbox: 'company' })`. */
  sandbox: ['basic', { option: true }],
  gateway: async ({ sandbox, gateways }, use) => use(await gateways.fresh({ sandbox })),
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
