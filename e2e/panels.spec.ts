import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Page } from '@playwright/test';
import { PRODUCTION } from '#providers/cloudfleet/sandbox/seed.ts';
import type { PanelElement } from '#src/embed/contract.ts';
import { typeInto } from './support/controls.ts';
import { expect } from './support/fixtures.ts';
import { cpuLimit, definition, saveHarmless, title, valueOf } from './support/pages.ts';
import { test } from './support/portal.ts';

const GENERAL = `cloudfleet/fleet/${PRODUCTION}/general`;

const PANELS = {
  element: (page: Page) => page.locator('#element'),
  react: (page: Page) => page.locator('#react fleetform-panel'),
  iframe: (page: Page) => page.frameLocator('#iframe'),
};

const events = (page: Page) => page.getByRole('complementary', { name: 'Events' }).getByRole('listitem');

const setAttributes = (page: Page, attributes: Record<string, string>) =>
  PANELS.element(page).evaluate((panel, given) => {
    for (const [name, value] of Object.entries(given)) panel.setAttribute(name, value);
  }, attributes);

/** All that a panel could leave on its host. */
const traces = (page: Page) =>
  page.evaluate(() => ({
    attributes: ['html', 'body', '#element'].map((selector) =>
      document.querySelector(selector)!.getAttributeNames(),
    ),
    children: [document.head.childElementCount, document.body.childElementCount],
    sheets: [document.styleSheets.length, document.adoptedStyleSheets.length, document.fonts.size],
    storage: [localStorage.length, sessionStorage.length, document.cookie],
    place: [history.length, location.href, document.title],
  }));

for (const [name, panelIn] of Object.entries(PANELS)) {
  test(`an edit is saved from the ${name} panel, which leaves its host alone`, async ({
    page,
    api,
    context,
  }) => {
    await page.goto('/');
    const before = await traces(page);
    expect(before).toMatchObject({ sheets: [1, 0, 0], storage: [0, 0, ''] });
    const panel = panelIn(page);
    await panel.getByRole('button', { name: 'More for general' }).click();
    await panel.getByRole('menuitem', { name: 'Edit' }).click();
    await typeInto(cpuLimit(panel), '160');
    await panel.getByRole('button', { name: 'Review changes' }).click();
    await expect(panel.getByRole('button', { name: 'Apply' })).toBeInViewport();
    expect(await traces(page)).toEqual(before);
    await panel.getByRole('button', { name: 'Apply' }).click();

    await expect(valueOf(definition(panel), 'CPU limit')).toHaveText('160 vCPU');
    await expect(title(panel, 'general')).toBeInViewport();
    const { items } = await api.call('GET', `resources/${GENERAL}/history`);
    expect(items).toMatchObject([{ actor: 'portal-user@example.com', outcome: 'succeeded' }]);
    await expect(events(page)).toHaveCount(5);
    expect((await events(page).allTextContents()).toSorted()).toEqual(
      ['dirty false', 'dirty true', `navigate ${GENERAL}`, `navigate ${GENERAL}`, `saved ${GENERAL}`].map(
        (event) => `${name}: ${event}`,
      ),
    );
    expect(await traces(page)).toEqual(before);
    expect(await context.cookies()).toEqual([]);
  });
}

test('a panel follows its attributes, takes its look from the host, and keeps its keys to itself', async ({
  page,
}) => {
  await page.goto('/');
  const panel = PANELS.element(page);
  await page.evaluate(() => document.addEventListener('keydown', ({ key }) => (document.title = key)));
  await panel.getByRole('searchbox').pressSequentially('batch');
  await expect(panel.getByRole('rowheader')).toHaveCount(1);
  await expect(page).toHaveTitle('Example portal');

  await setAttributes(page, {
    view: 'detail',
    resource: GENERAL,
    accent: 'rgb(255, 200, 0)',
    'color-scheme': 'dark',
  });
  const edit = panel.getByRole('link', { name: 'Edit', exact: true });
  await expect(edit).toHaveCSS('background-color', 'rgb(255, 200, 0)');
  await expect(edit).toHaveCSS('color-scheme', 'dark');
  await expect(edit).toHaveCSS('font-family', 'system-ui, sans-serif');
  await expect(edit).toHaveCSS('letter-spacing', 'normal');
  await expect(edit).toHaveAttribute('href', /^http:\/\/127\.0\.0\.1:\d+\/resources\//);
  await expect(title(PANELS.react(page), 'Fleets')).toBeVisible();

  await setAttributes(page, { view: 'edit' });
  await typeInto(cpuLimit(panel), '160');
  await setAttributes(page, { view: 'create', resource: `cloudfleet/fleet/${PRODUCTION}` });
  await panel
    .getByRole('dialog')
    .getByRole('button', { name: /^Discard/ })
    .click();
  await expect(panel.getByRole('heading', { level: 1 })).toContainText('New');

  await setAttributes(page, { view: 'table' });
  await expect(panel.getByRole('alert')).toContainText(
    '“view” must be list, detail, edit, create or changes',
  );
  await expect(events(page).first()).toContainText('element: error “view” must be');
});

test('dropdowns and dialogs work inside a panel, and a delete is told to the host', async ({ page }) => {
  await page.goto('/');
  const panel = PANELS.element(page);
  await setAttributes(page, { view: 'detail', resource: GENERAL });
  // The list that it replaces has a menu of the same name.
  await expect(title(panel, 'general')).toBeVisible();
  const menu = panel.getByRole('button', { name: 'More for general' });
  await menu.click();
  await panel.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(panel.getByRole('textbox', { name: /to confirm/ })).toBeFocused();
  const { x, width } = (await panel.getByRole('dialog').boundingBox())!;
  expect(x + width / 2).toBeCloseTo(page.viewportSize()!.width / 2, 0);
  await page.keyboard.press('Escape');
  await expect(menu).toBeFocused();

  await menu.click();
  await panel.getByRole('menuitem', { name: 'Compare' }).click();
  await panel.getByRole('combobox', { name: 'With' }).click();
  await panel.getByRole('option', { name: /^batch/ }).click();
  await expect(panel.getByRole('table', { name: 'Comparison' })).toBeVisible();
  await panel.getByRole('button', { name: 'Back' }).click();

  await menu.click();
  await panel.getByRole('menuitem', { name: 'Delete' }).click();
  await typeInto(panel.getByRole('textbox', { name: /to confirm/ }), 'general');
  await panel.getByRole('checkbox', { name: /^I understand/ }).check();
  await panel.getByRole('button', { name: 'Delete fleet' }).click();
  await expect(events(page).filter({ hasText: `element: deleted ${GENERAL}` })).toHaveCount(1);
  await expect(events(page).filter({ hasText: 'error' })).toHaveCount(0);
});

test('the iframe is as tall as its content, and settles there in the editor too', async ({ page }) => {
  await page.goto('/');
  await page.locator('#iframe').evaluate(({ style }) => (style.maxHeight = 'none'));
  const panel = PANELS.iframe(page);
  const slack = () =>
    panel
      .locator('fleetform-panel')
      .evaluate((element) => Math.round(Math.abs(innerHeight - element.clientHeight) / 4));
  await panel.getByRole('link', { name: 'general' }).click();
  await expect(definition(panel)).toBeVisible();
  await expect.poll(slack).toBe(0);
  await panel.getByRole('link', { name: 'Edit', exact: true }).click();
  // By key: the frame is still growing, and the button moves from under a click.
  await panel.getByRole('button', { name: 'YAML', exact: true }).press('Enter');
  await expect(panel.getByRole('textbox', { name: /YAML/ })).toContainText('limits');
  await expect.poll(slack).toBe(0);
});

test('a short iframe makes room for a menu, and a fleet is created in it', async ({ page }) => {
  await page.goto('/');
  const panel = PANELS.iframe(page);
  await typeInto(panel.getByRole('searchbox'), 'general production');
  await expect(panel.getByRole('rowheader')).toHaveCount(1);
  await panel.getByRole('button', { name: 'More for general' }).click();
  await expect.poll(() => page.locator('#iframe').evaluate(({ clientHeight }) => clientHeight)).toBe(480);

  await page.locator('#iframe').evaluate((frame: HTMLIFrameElement, place) => {
    frame.src = new URL(`?view=create&resource=${place}`, frame.src).href;
  }, `cloudfleet/fleet/${PRODUCTION}`);
  await typeInto(panel.locator('[data-field="/id"] input'), 'framed');
  await panel.getByRole('switch', { name: 'GCP' }).check();
  await typeInto(panel.locator('[data-field="/gcp/project"] input'), 'example-project');
  await expect(panel.getByRole('button', { name: 'Review changes' })).toBeInViewport();
  await saveHarmless(panel);
  await expect(events(page).filter({ hasText: /^iframe: saved .*\/framed$/ })).toHaveCount(1);
});

test('the iframe takes a token from its host, and from no other window', async ({ page }) => {
  const sent = new Set<string | undefined>();
  page.on('request', (request) => sent.add(request.headers().authorization));
  await page.goto('/');
  const panel = PANELS.iframe(page);
  await expect(title(panel, 'Fleets')).toBeVisible();
  await panel
    .locator('body')
    .evaluate(() => postMessage({ type: 'fleetform-token', token: 'stranger' }, '*'));
  await panel.getByRole('link', { name: 'general' }).click();
  await expect(definition(panel)).toBeVisible();

  await page.locator('#iframe').evaluate((frame: HTMLIFrameElement) => {
    frame.contentWindow!.postMessage({ type: 'fleetform-token', token: 'host' }, '*');
  });
  await expect.poll(() => [...sent]).toContain('Bearer host');
  expect([...sent]).not.toContain('Bearer stranger');
});

test('a refused token gives one message and no loop, and loses no edit', async ({ page }) => {
  await page.goto('/');
  const panel = PANELS.element(page);
  await setAttributes(page, { view: 'edit', resource: GENERAL });
  await typeInto(cpuLimit(panel), '160');
  const host = await panel.evaluateHandle((element: PanelElement) => {
    const genuine = element.getToken!;
    const counts = { asked: 0 };
    element.getToken = async () => (++counts.asked > 2 ? genuine() : `wrong-${counts.asked}`);
    return counts;
  });
  await expect(panel.getByRole('alert').filter({ hasText: 'lost its access' })).toBeVisible();
  expect(await host.evaluate(({ asked }) => asked)).toBe(2);
  await expect(events(page).filter({ hasText: 'element: error' })).toHaveCount(1);

  await panel.getByRole('button', { name: 'Try again' }).first().click();
  await saveHarmless(panel);
  await expect(valueOf(definition(panel), 'CPU limit')).toHaveText('160 vCPU');
});

test('getToken may be set before the element is upgraded', async ({ page }) => {
  await page.goto('/');
  await expect(title(PANELS.element(page), 'Fleets')).toBeVisible();
  await page.evaluate((resource) => {
    // An element of a document without a registry is plain until it is adopted.
    const panel = document.implementation.createHTMLDocument().createElement('fleetform-panel');
    Object.assign(panel, {
      id: 'early',
      getToken: async () => (await fetch('/token', { method: 'POST' })).text(),
    });
    panel.setAttribute('resource', resource);
    document.querySelector('main')!.append(panel);
  }, GENERAL);
  await expect(title(page.locator('#early'), 'general')).toBeVisible();
});

test('an origin that is not listed gets one message, and cannot frame the gateway', async ({
  context,
  portal,
}) => {
  // A page of its own: here the browser is meant to report a breach of the gateway's policy.
  const page = await context.newPage();
  const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-ancestors'));
  await page.goto(portal.origin.replace('localhost', '127.0.0.1'));
  await expect(PANELS.element(page).getByRole('alert')).toContainText('is not among its embed.origins');
  await expect(events(page).filter({ hasText: 'element: error' })).toHaveCount(1);
  await refusal;
});

test('one command starts the example', async ({ page }) => {
  const example = spawn(process.execPath, ['--import', 'tsx', 'examples/portal/start.ts'], {
    env: { ...process.env, PORT: '0' },
  });
  try {
    const [line] = await once(example.stdout, 'data');
    await page.goto(/http:\/\/localhost:\d+/.exec(String(line))![0]);
    for (const panelIn of Object.values(PANELS))
      await expect(panelIn(page).getByRole('link', { name: 'general' })).toBeVisible();
  } finally {
    example.kill();
    await once(example, 'exit');
  }
});
