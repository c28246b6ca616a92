import { Key } from 'selenium-webdriver';
import { setAt } from '#core/pointer.ts';
import { createPath, editPath } from '../support/api.ts';
import { withCpuLimit } from '../support/pages.ts';
import { expect, test } from './fixtures.ts';
import { apply, button, cpuLimit, GENERAL, propose, review } from './steps.ts';

test('an uncaught error and a breach of the security policy are noticed', async ({
  driver,
  screen,
  gateway,
  launched,
}) => {
  await driver.get(gateway.url);
  await screen.role('heading', 'Overview').element();
  await driver.executeScript(() => {
    setTimeout(() => {
      throw new Error('thrown on purpose');
    });
    void Promise.reject(new Error('rejected on purpose'));
    document.body.setAttribute('style', 'color: red');
  });
  await expect.poll(() => screen.element().then(() => launched.faults)).toHaveLength(3);
  const faults = launched.faults.splice(0).join();
  for (const text of ['thrown on purpose', 'rejected on purpose', 'style-src'])
    expect(faults).toContain(text);
});

test('a fleet is created with just what was entered', async ({ driver, screen, gateway, api }) => {
  await driver.get(gateway.url + createPath(GENERAL));
  await screen.role('textbox', /^Name/).type('edge');
  await screen.role('switch', 'GCP').click();
  await screen.role('textbox', /^Project/).type('example-project');
  await cpuLimit(screen).type('48');
  await (await review(screen)).expectText('example-project');
  await apply(screen);

  expect((await api.read({ ...GENERAL, id: 'edge' })).document).toMatchObject({
    gcp: { enabled: true, project: 'example-project' },
    limits: { cpu: 48 },
  });
});

test('a fleet is found, edited, reviewed and saved', async ({ driver, screen, gateway, api }) => {
  const { document } = await api.read(GENERAL);
  await driver.get(gateway.url);
  await screen.role('navigation', 'Main').role('link', 'Resources').click();
  await screen.role('searchbox').type('general');
  await screen.role('checkbox', 'Select all 1 resource').element();
  await screen.role('link', 'general').click();
  await screen.role('link', 'Edit').click();

  await cpuLimit(screen).type('160');
  await screen.role('combobox', 'Regions').type('hel1');
  await screen.role('option', /^Helsinki/).click();
  await driver.actions().sendKeys(Key.ESCAPE).perform();
  const dialog = await review(screen);
  await dialog.role('list', 'Changes').expectText(/128.*160/);
  await dialog.role('list', 'Changes').expectText(/Regions.*Helsinki/);
  expect((await api.read(GENERAL)).document).toEqual(document);
  await dialog.role('checkbox', /^I understand/).click();
  await apply(screen);

  const regions = ['fsn1', 'nbg1', 'eu-central-1', 'hel1'];
  expect((await api.read(GENERAL)).document).toEqual(
    setAt(withCpuLimit(160)(document), '/constraints/topology.kubernetes.io~1region', regions),
  );
});

test('a change is proposed, approved by a second person and applied', async ({
  driver,
  screen,
  gateway,
  api,
}) => {
  const { document } = await api.read(GENERAL);
  await driver.get(gateway.url + editPath(GENERAL));
  await cpuLimit(screen).type('6000');
  await screen.role('status', 'Policies').expectText('needs a second person');

  // WebKit on Linux focuses every button that is clicked. This is the rule that it follows on a Mac.
  await driver.executeScript(() =>
    addEventListener('mousedown', (event) => {
      if (event.target.closest('button:not([tabindex])')) event.preventDefault();
    }),
  );
  await review(screen);
  await driver.actions().sendKeys(Key.ESCAPE).perform();
  await button(screen, 'Review changes').expectFocused();

  await (await review(screen)).expectText('A policy asks for an approval');
  await propose(screen, 'Room for the sale');
  expect((await api.read(GENERAL)).document).toEqual(document);
  await button(screen, 'Be the second person').click();
  await button(screen, 'Approve').click();
  await button(screen, 'Approve change').click();
  await button(screen, 'Apply').click();
  await screen.css('h1 + *').expectText('Applied');
  expect((await api.read(GENERAL)).document).toEqual(withCpuLimit(6000)(document));
});
