import { Key } from 'selenium-webdriver';
import { addressPath } from '#core/address.ts';
import { withCpuLimit } from '../support/pages.ts';
import { expect, test } from './fixtures.ts';
import type { Locator } from './locator.ts';
import { apply, button, cpuLimit, GENERAL, propose, review } from './steps.ts';

// The portal is on localhost and the gateway on 127.0.0.1: to a browser, two sites.

const events = (screen: Locator) => screen.role('complementary', 'Events');

async function editGeneral(panel: Locator) {
  await button(panel, 'More for general').click();
  await panel.role('menuitem', 'Edit').click();
}

/** Runs in a page of the gateway: says whether a cookie is kept. WebKit takes no `Secure` one over http. */
function keepsCookie(name: string): boolean {
  document.cookie = `${name}=1`;
  document.cookie = `secure-${name}=1; SameSite=None; Secure`;
  return document.cookie.includes(`${name}=1`);
}

test('the iframe is refused cookies, and saves an edit', async ({ driver, screen, portal, gateway, api }) => {
  const { document } = await api.read(GENERAL);
  await driver.get(portal.origin);
  // These two push the frame down as they fill.
  for (const above of ['#element', '#react fleetform-panel'])
    await screen.css(above).role('link', 'general').element();
  const panel = (await screen.css('#iframe').enterFrame()).css('fleetform-panel');
  await editGeneral(panel);
  expect(await driver.executeScript(keepsCookie, 'third-party')).toBe(false);
  await cpuLimit(panel).type('160');
  await review(panel);
  await apply(panel);

  await driver.switchTo().defaultContent();
  await events(screen).expectText(`iframe: saved ${addressPath(GENERAL)}`);
  expect((await api.read(GENERAL)).document).toEqual(withCpuLimit(160)(document));
  const { items } = await api.call('GET', `resources/${addressPath(GENERAL)}/history`);
  expect(items).toMatchObject([{ actor: 'portal-user@example.com', outcome: 'succeeded' }]);

  // The same cookie is kept at first hand, so it was refused for being a third party's.
  await driver.get(gateway.url);
  expect(await driver.executeScript(keepsCookie, 'first-party')).toBe(true);
});

test('the custom element takes YAML, and proposes it', async ({ driver, screen, portal, api }) => {
  const { document } = await api.read(GENERAL);
  await driver.get(portal.origin);
  const panel = screen.css('#element');
  await editGeneral(panel);
  await button(panel, 'YAML').click();
  const yaml = panel.role('textbox', 'YAML');
  await yaml.expectText('cpu: 128');
  await yaml.click();
  await driver
    .actions()
    .keyDown(Key.CONTROL)
    .sendKeys(Key.END)
    .keyUp(Key.CONTROL)
    .sendKeys('taints: [{key: sale, effect: NoSchedule}]')
    .perform();
  await panel.css('[data-field="/taints/0/key"] input').expect((input) => input.value, 'sale');
  await review(panel);
  await propose(panel, 'Keep it for the sale');
  expect((await api.read(GENERAL)).document).toEqual(document);

  const { items } = await api.call('GET', 'changes');
  expect(items).toMatchObject([{ title: 'Keep it for the sale', author: 'portal-user@example.com' }]);
  await api.call('POST', `changes/${items[0].id}/apply`, {});
  await expect
    .poll(async () => (await api.read(GENERAL)).document)
    .toEqual({ ...document, taints: [{ key: 'sale', effect: 'NoSchedule' }] });
});

test('the React component saves an edit under React 18', async ({ driver, screen, portal, api }) => {
  const { document } = await api.read(GENERAL);
  await driver.get(portal.origin);
  await screen.role('heading', /^React component, under React 18\./).element();
  const panel = screen.css('#react fleetform-panel');
  await editGeneral(panel);
  await cpuLimit(panel).type('160');
  await events(screen).expectText('react: dirty true');
  await review(panel);
  await apply(panel);

  await events(screen).expectText(`react: saved ${addressPath(GENERAL)}`);
  expect((await api.read(GENERAL)).document).toEqual(withCpuLimit(160)(document));
});
