import type { Page } from '@playwright/test';
import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { PRODUCTION } from '#providers/cloudfleet/sandbox/seed.ts';
import type { PanelElement } from '#src/embed/contract.ts';
import { button, goToField } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { cpuLimit, title, withCpuLimit, type Within } from './support/pages.ts';
import { test as inPortal, tokenOf } from './support/portal.ts';
import { typeInto } from './support/typing.ts';

test.use({ sandbox: 'company' });

const POOLS = 'nodepools.karpenter.sh';
const stagingPool = (id: string) => ({ connection: 'shop-staging', kind: POOLS, parent: '-', id });
const sidebar = (page: Page) => page.getByRole('complementary', { name: 'Sidebar' });
const decisions = (within: Within) => within.getByRole('list', { name: 'Decisions' });
const understand = (page: Page) => page.getByRole('checkbox', { name: /^I understand/ });
const state = (page: Page) => page.getByRole('heading', { level: 1 }).locator('+ *');

async function propose(within: Within, name: string) {
  const dialog = within.getByRole('dialog');
  await button(dialog, 'Propose').click();
  await typeInto(dialog.getByRole('textbox', { name: 'Title' }), name);
  await button(dialog, 'Propose').click();
  await expect(title(within, name)).toBeVisible();
}

async function approve(page: Page, note = '') {
  await button(page, 'Approve').click();
  await typeInto(page.getByRole('textbox', { name: 'Note' }), note);
  await button(page, 'Approve change').click();
  await expect(state(page)).toHaveText('Ready');
}

test('a rule shows while typing, and its change is proposed, approved by a second person and applied', async ({
  page,
  api,
}) => {
  const fleet = await api.find('fleet', 'general');
  await page.goto(editPath(fleet));
  const rules = page.getByRole('status', { name: 'Policies' });
  await typeInto(cpuLimit(page), '6000');
  await expect(rules).toContainText('A limit above 5,000 vCPUs needs a second person.');
  await typeInto(cpuLimit(page), '600');
  await expect(rules).toBeEmpty();
  await typeInto(cpuLimit(page), '6000');

  await button(page, 'Review changes').click();
  const review = page.getByRole('dialog');
  await expect(review).toContainText('A policy asks for an approval');
  await expect(review).toContainText('can approve');
  await expect(button(review, 'Apply')).toHaveCount(0);
  await typeInto(review.getByRole('textbox', { name: /^Note/ }), 'For the sale');

  // Until the proposal is stored, the draft is the only copy.
  await page.route('**/api/v1/changes', (route) => route.abort(), { times: 1 });
  await button(review, 'Propose').click();
  await button(review, 'Propose').click();
  await expect(review.getByRole('alert')).toContainText('did not answer');
  page.once('dialog', (leaving) => void leaving.accept());
  await page.reload();
  await page.getByRole('button', { name: /^Resume/ }).click();
  await expect(cpuLimit(page)).toHaveValue('6000');
  await button(page, 'Review changes').click();
  await typeInto(review.getByRole('textbox', { name: /^Note/ }), 'For the sale');
  await propose(page, 'More room <b>now</b>');

  await expect(state(page)).toHaveText('Needs approval');
  await expect(button(page, 'Approve')).toHaveAccessibleDescription(/Nobody approves their own change/);
  await expect(button(page, 'Apply')).toHaveAccessibleDescription(/needs an approval first/);
  expect((await api.read(fleet)).document).toEqual(fleet.document);
  await expectAccessible(page);

  await button(page, 'Be the second person').click();
  await expect(page.getByRole('radio', { name: 'Second person' })).toBeChecked();
  await sidebar(page).getByRole('link', { name: 'Changes 2 waiting' }).click();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'More room <b>now</b>' }).click();
  await approve(page, 'Budget agreed');
  await expect(decisions(page)).toContainText(/For the sale.*Approved by platform-team.*Budget agreed/);
  await expect(page.getByRole('main')).not.toContainText(/needs an approval/);
  await button(page, 'Apply').click();
  await expect(state(page)).toHaveText('Applied');
  expect((await api.read(fleet)).document).toEqual(withCpuLimit(6000)(fleet.document));

  await page.getByRole('radio', { name: 'Editor' }).check();
  await page.goto(`${detailPath(fleet)}?tab=history`);
  await page.getByRole('link', { name: 'Part of a change' }).click();
  await expect(title(page, 'More room <b>now</b>')).toBeVisible();
  await page.goto(editPath(fleet));
  await expect(cpuLimit(page)).toHaveValue('6000');
  await expect(page.getByRole('button', { name: /^Resume/ })).toHaveCount(0);
});

test('the waiting proposal goes in waves, and is stopped, resumed and reverted', async ({ page, api }) => {
  await api.indexed();
  const pools = ['ci-runners', 'checkout', 'payments', 'general'].map(stagingPool);
  const stored = () => Promise.all(pools.map(async (pool) => (await api.read(pool)).document));
  const withSpot = async () => (await stored()).map((pool) => JSON.stringify(pool).includes('"spot"'));
  const before = await stored();

  await page.goto('/');
  await page.getByRole('link', { name: '1 change waits for you' }).click();
  await page.getByRole('link', { name: 'Allow spot capacity in shop-staging' }).click();
  await expect(page.getByRole('group', { name: 'Update 3 NodePools' })).toContainText('spot');
  await expect(page.getByRole('region', { name: 'Skipped' })).toContainText('general');
  await expectAccessible(page);
  await approve(page);
  await understand(page).check();
  await button(page, 'Apply').click();
  const waves = page.getByRole('list', { name: 'Waves' }).getByRole('listitem');
  await expect(waves).toHaveText([/1 of 1 applied/, /0 of 2 applied/]);
  await expect(page.getByText(/^Pausing after wave 1 of 2, until .*\d:\d\d:\d\d/)).toBeVisible();
  await button(page, 'Stop').click();
  await expect(state(page)).toHaveText('Stopped');
  expect(await withSpot()).toEqual([true, false, false, true]);

  await understand(page).check();
  await button(page, 'Resume').click();
  await expect(state(page)).toHaveText('Applied', { timeout: 20_000 });
  expect(await withSpot()).toEqual([true, true, true, true]);
  await expect(decisions(page)).toContainText(/Started by.*Stopped by.*Resumed by/);

  await button(page, 'Revert').click();
  await button(page, 'Propose the revert').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Revert');
  // No spot node has started, so the revert replaces none, and needs no approval.
  await expect(state(page)).toHaveText('Ready');
  if (await understand(page).isVisible()) await understand(page).check();
  await button(page, 'Apply').click();
  await expect(state(page)).toHaveText('Applied', { timeout: 20_000 });
  expect(await stored()).toEqual(before);
});

test('a denial has no way on; a proposed delete goes stale, says what differs, and is rejected', async ({
  page,
  api,
}) => {
  await api.indexed();
  const pool = stagingPool('payments');
  await page.goto(editPath(pool));
  const limits = await goToField(page, '/spec/limits');
  await button(limits, 'Remove limit 1').click();
  await expect(page.getByRole('status', { name: 'Policies' })).toContainText('Every pool needs a limit.');
  await button(page, 'Review changes').click();
  await expect(page.getByRole('dialog')).toContainText('A policy forbids this');
  for (const name of ['Apply', 'Propose']) await expect(button(page, name)).toBeDisabled();

  page.once('dialog', (leaving) => void leaving.accept());
  await page.goto(detailPath(pool));
  await page.getByRole('button', { name: /^More/ }).click();
  await page.getByRole('menuitem', { name: /^Delete/ }).click();
  await typeInto(page.getByRole('textbox', { name: /to confirm/ }), 'payments');
  await expect(page.getByRole('dialog')).toContainText('Releases are tested here');
  await expect(page.getByRole('dialog').getByRole('button', { name: /^Delete/ })).toHaveCount(0);
  await propose(page, 'Retire payments');
  await page.getByRole('radio', { name: 'Second person' }).check();
  await approve(page);
  await expect(button(page, 'Apply')).toHaveAccessibleDescription(/I understand/);
  await understand(page).check();
  await expect(button(page, 'Apply')).toBeEnabled();

  await api.update(pool, (document) => setAt(document, '/spec/weight', 77));
  await button(page, 'Plan again').click();
  await expect(state(page)).toHaveText('Needs approval');
  await expect(page.getByRole('group', { name: 'Now' })).toContainText('77');
  await button(page, 'Reject').click();
  await expect(button(page, 'Reject change')).toBeDisabled();
  await typeInto(page.getByRole('textbox', { name: 'Reason' }), 'Still in use');
  await button(page, 'Reject change').click();
  await expect(decisions(page)).toContainText(/Rejected by platform-team.*Still in use/);
  await page.goto('/changes?view=ended');
  await expect(page.getByRole('list', { name: 'Ended' })).toContainText(/Retire payments.*Rejected/);
  expect((await api.read(pool)).status.state).not.toBe('deleting');
});

test('a proposer replaces a script that they cannot read, and the approver sees both', async ({
  page,
  api,
}) => {
  const nodeClass = await api.find('ec2nodeclasses.karpenter.k8s.aws', 'standard');
  await page.goto(detailPath(nodeClass));
  await page.getByRole('radio', { name: 'Proposer' }).check();
  await page.goto(editPath(nodeClass));
  const script = await goToField(page, '/spec/userData');
  await expect(script).toContainText('Set');
  await button(script, 'Replace').click();
  await typeInto(script.getByRole('textbox'), 'echo replaced');
  await button(page, 'Review changes').click();
  await expect(page.getByRole('dialog')).toContainText('Replaced (the value is not shown)');
  await propose(page, 'Another script');
  expect(await page.content()).not.toContain('somaxconn');

  await button(page, 'Be the second person').click();
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText(/somaxconn.*echo replaced/);
  await approve(page);
  await understand(page).check();
  await button(page, 'Apply').click();
  await expect(state(page)).toHaveText('Applied');
  expect((await api.read(nodeClass)).document).toEqual(
    setAt(nodeClass.document, '/spec/userData', 'echo replaced'),
  );
});

inPortal('a proposer edits in a panel, and follows the change there', async ({ page, api }) => {
  const fleet = { connection: 'cloudfleet', kind: 'fleet', parent: PRODUCTION, id: 'general' };
  const { document } = await api.read(fleet);
  const token = await tokenOf('shop-team', { role: 'proposer', scopes: [addressPath(fleet)] });
  await page.goto('/');
  const panel = page.locator('#element');
  await expect(panel.getByRole('link', { name: 'batch' })).toBeVisible();
  await panel.evaluate((element: PanelElement, theirs) => {
    element.getToken = async () => theirs;
    element.addEventListener('fleetform-proposed', ({ detail }) => (element.dataset.change = detail.change));
  }, token);
  await expect(panel.getByRole('link', { name: 'batch' })).toBeHidden();

  await panel.getByRole('link', { name: 'general' }).click();
  await panel.getByRole('link', { name: 'Edit', exact: true }).click();
  await typeInto(cpuLimit(panel), '160');
  await button(panel, 'Review changes').click();
  await expect(panel.getByRole('dialog')).toContainText('You can propose this');
  await expect(button(panel, 'Apply')).toHaveCount(0);
  await propose(panel, 'Room for the sale');
  await expect(button(panel, 'Apply')).toHaveAccessibleDescription(/proposer/);
  expect((await api.read(fleet)).document).toEqual(document);

  const id = await panel.getAttribute('data-change');
  await api.call('POST', `changes/${id}/approve`, {});
  await api.call('POST', `changes/${id}/apply`, {});
  await expect(decisions(panel)).toContainText(/Approved by.*Started by/, { timeout: 15_000 });
  await panel.evaluate((element) => element.setAttribute('view', 'changes'));
  await expect(panel.getByRole('list', { name: 'Mine' })).toContainText(/Room for the sale.*Applied/);
  expect((await api.read(fleet)).document).toEqual(withCpuLimit(160)(document));
});
