import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium, type Browser, type Page } from '@playwright/test';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { acknowledge, button } from '../../e2e/support/editor.ts';
import { startGateway } from '../../e2e/support/gateway.ts';
import { cpuLimit, title } from '../../e2e/support/pages.ts';
import { typeInto } from '../../e2e/support/typing.ts';
import { findChromium, QUIET_FLAGS } from '../../scripts/chromium.ts';
import { released, today } from './builds.ts';
import { clientOf, pathOf } from './client.ts';
import { SANDBOXES, SECRET } from './inputs.ts';
import { generalFleet, withCpuLimit } from './program.ts';

const patiently = { timeout: 30_000 };

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
});
afterAll(() => browser.close());

/** The shared helper's assertions wait only five seconds outside Playwright's runner. */
async function save(page: Page) {
  await button(page, 'Review changes').click();
  await button(page, 'Apply').click();
}

async function startRelease(config?: object) {
  const gateway = await startGateway({ config, program: released.program });
  onTestFinished(() => gateway.stop());
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
  });
  onTestFinished(() => context.close());
  const client = clientOf(gateway.url);
  const fleet = generalFleet(await client.resources());
  async function upgrade() {
    await gateway.halt();
    await gateway.resume(today.program);
  }
  return { gateway, context, client, fleet, upgrade };
}

test('a draft that the release left in the browser is resumed and saved', async () => {
  const { gateway, context, client, fleet, upgrade } = await startRelease();
  const editor = `${gateway.url}/resources/${pathOf(fleet)}/edit`;
  const earlier = await context.newPage();
  await earlier.goto(editor);
  // The release's markup, which the shared locators will not follow for ever.
  await typeInto(earlier.locator('[data-field="/limits/cpu"] input'), '200');
  await expect
    .poll(() => earlier.evaluate(() => Object.values(localStorage).join()), patiently)
    .toMatch(/"format":1.*"cpu":200/);
  await earlier.close();

  await upgrade();
  const page = await context.newPage();
  await page.goto(editor);
  await button(page, 'Resume draft').click();
  await expect.poll(() => cpuLimit(page).inputValue(), patiently).toBe('200');
  await save(page);
  await title(page, 'general').waitFor();
  const { document, secrets } = await client.ok('GET', `resources/${pathOf(fleet)}`);
  expect([document, secrets]).toEqual([withCpuLimit(fleet.document, 200), fleet.secrets]);
});

test("a host page written for the release's panel sets every attribute and hears every event", async () => {
  const host = createServer((_, response) =>
    response.setHeader('Content-Type', 'text/html').end('<!doctype html><body>'),
  );
  const origin = `http://127.0.0.1:${await listenOnLoopback(host)}`;
  onTestFinished(() => stopServer(host));
  const config = { connections: SANDBOXES, auth: { secret: SECRET }, embed: { origins: [origin] } };
  const { gateway, context, fleet, upgrade } = await startRelease(config);
  const token = (
    await released.run(['token', '--config', gateway.configFile, '--role', 'editor'])
  ).stdout.trim();
  const { PANEL_EVENTS } = await import(join(released.folder, 'dist/react/contract.js'));
  const page = await context.newPage();
  async function observedAttributes() {
    await page.goto(origin);
    await page.addScriptTag({ type: 'module', url: `${gateway.url}/embed.js` });
    return page.evaluate(() => [...customElements.get('fleetform-panel').observedAttributes]);
  }
  const promised = await observedAttributes();
  await upgrade();
  expect(await observedAttributes()).toEqual(expect.arrayContaining(promised));

  const resource = pathOf(fleet);
  const attributes = {
    gateway: gateway.url,
    resource,
    view: 'edit',
    'color-scheme': 'dark',
    accent: 'rgb(250, 200, 10)',
  };
  expect(Object.keys(attributes)).toEqual(promised);
  const heard = [];
  await page.exposeFunction('hear', (name, detail) => heard.push({ name, ...detail }));
  await page.evaluate(
    ([attributes, names, token]) => {
      for (const name of names)
        document.addEventListener(`fleetform-${name}`, ({ detail }) => window.hear(name, detail));
      const panel = Object.assign(document.createElement('fleetform-panel'), { getToken: async () => token });
      for (const [name, value] of Object.entries(attributes)) panel.setAttribute(name, value);
      document.body.append(panel);
    },
    [attributes, PANEL_EVENTS, token],
  );
  const hears = (event) => expect.poll(() => heard, patiently).toContainEqual(expect.objectContaining(event));

  await typeInto(cpuLimit(page), '200');
  await hears({ name: 'dirty', resource, dirty: true });
  const look = () =>
    button(page, 'Review changes').evaluate((element) => {
      const { colorScheme, backgroundColor } = getComputedStyle(element);
      return [colorScheme, backgroundColor];
    });
  await expect.poll(look, patiently).toEqual(['dark', attributes.accent]);
  await save(page);
  await hears({ name: 'saved', resource });
  await hears({ name: 'navigate', resource, view: 'detail' });

  await title(page, 'general').waitFor();
  await button(page, 'More for general').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  const dialog = page.getByRole('dialog', { name: /^Delete/ });
  await dialog.getByText('The exact request').waitFor();
  await typeInto(dialog.getByRole('textbox', { name: /to confirm/ }), 'general');
  await acknowledge(dialog);
  await button(dialog, 'Delete fleet').click();
  await hears({ name: 'deleted', resource });

  await page.locator('fleetform-panel').evaluate((panel) => panel.setAttribute('view', 'unheard-of'));
  await hears({ name: 'error', message: expect.any(String) });
  expect(heard.map(({ name }) => name)).toEqual(expect.arrayContaining(PANEL_EVENTS));
});
