import { writeFile } from 'node:fs/promises';
import { test as base, expect } from '@playwright/test';
import type { WebDriver } from 'selenium-webdriver';
import { startPortal, type Portal } from '../../examples/portal/portal.ts';
import { apiAt } from '../support/api.ts';
import { startGateway, type Gateway } from '../support/gateway.ts';
import { launch, type Browser } from './launch.ts';
import { Locator } from './locator.ts';

export { expect };

const REACT_18 = { react: 'react-18', 'react-dom': 'react-dom-18' };

const LARGE_LIMITS = {
  name: 'large-limits',
  rule: 'draft == null || draft.?limits.?cpu.orValue(0) <= 5000',
  otherwise: 'approval',
  message: 'A limit above 5,000 vCPUs needs a second person.',
};

interface PerBrowser {
  launched: Browser;
  portal: Portal;
  gateway: Gateway;
}

interface PerTest {
  driver: WebDriver;
  screen: Locator;
  api: ReturnType<typeof apiAt>;
}

/** The tests of one browser share it, a portal under React 18 and a gateway, whose sandbox is reset for each. */
export const test = base.extend<PerTest, PerBrowser>({
  launched: [
    async ({ browserName }, use) => {
      const browser = await launch(browserName as 'firefox' | 'webkit');
      await use(browser);
      await browser.stop();
    },
    { scope: 'worker' },
  ],
  portal: [
    async ({}, use) => {
      const portal = await startPortal(0, REACT_18);
      await use(portal);
      portal.close();
    },
    { scope: 'worker' },
  ],
  gateway: [
    async ({ portal }, use) => {
      const gateway = await startGateway({ config: { ...portal.gatewayConfig, policies: [LARGE_LIMITS] } });
      portal.connect(gateway.url);
      await use(gateway);
      await gateway.stop();
    },
    { scope: 'worker' },
  ],
  api: async ({ gateway }, use) => {
    const api = apiAt(gateway.url);
    await api.call('POST', 'sandbox/reset');
    await use(api);
  },
  driver: async ({ launched: { name, driver, faults }, screen, api: _reset }, use, info) => {
    await use(driver);
    await driver.switchTo().defaultContent();
    // WebKit's driver may never answer the request for a screenshot.
    if (info.status !== info.expectedStatus && name === 'firefox')
      await writeFile(info.outputPath('failed.png'), await driver.takeScreenshot(), 'base64');
    // One more look brings in the page's last faults.
    await screen.element();
    expect(faults.splice(0)).toEqual([]);
  },
  screen: ({ launched }, use) => use(new Locator(launched)),
});
