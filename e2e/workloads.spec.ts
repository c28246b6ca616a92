import { getAt, setAt } from '#core/pointer.ts';
import { POOLS } from '#providers/kubernetes/testing/adapter.ts';
import { typeAt } from './support/controls.ts';
import { apply, button, review } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';

test.use({ sandbox: 'company' });

const TAINT = '/spec/template/spec/taints/0/value';
const inProduction = (id: string) => ({ connection: 'kubernetes', kind: POOLS, parent: '-', id });

test('a new taint names who is stranded and who moves, and needs a tick of its own', async ({
  page,
  api,
}) => {
  const pool = inProduction('checkout');
  await api.indexed();
  await page.goto(editPath(pool));
  await typeAt(page, TAINT, 'payments');
  const dialog = await review(page);
  await expect(dialog).toContainText(
    'shop/cart (Deployment, 6 pods) does not tolerate example.com/workload=payments.',
  );
  await expect(dialog).toContainText(
    /shop\/receipts \(Deployment, 2 pods\) [^.]+\.com\S+\. It fits general\./,
  );
  await expect(dialog).toContainText('6 of them are held for now');
  await expectAccessible(page);

  const accept = dialog.getByRole('checkbox', { name: 'I accept that 1 workload will fit no pool' });
  await dialog.getByRole('checkbox', { name: /^I understand/ }).check();
  await expect(button(dialog, 'Apply')).toBeDisabled();
  await accept.check();
  await button(dialog, 'Apply').click();
  await expect(dialog).toBeHidden();
  expect(getAt((await api.read(pool)).document, TAINT)).toBe('payments');
  const rollout = page.getByRole('region', { name: 'Rollout' });
  await expect(rollout).toContainText('The pods of shop/cart would fit nowhere.');

  await page.goto('/');
  await expect(page.getByRole('region', { name: 'Changing' })).toContainText(/checkout.*Rollout/s);
});

test('a pod that waits leads from the overview to the edit that admits it', async ({ page, api }) => {
  await api.indexed();
  await page.goto('/');
  await page.getByRole('link', { name: '4 in shop-prod' }).click();
  const waiting = page.getByRole('group', { name: 'search/reindex' });
  await expect(page.getByRole('region', { name: '4 pods wait for a node' })).toBeFocused();
  await expect(waiting).toBeInViewport();
  const nearest = waiting.getByRole('listitem').first();
  await expect(nearest).toContainText(
    'Needs 24 vCPU, and a new node of the pool leaves pods at most 15.69 vCPU.',
  );
  await expectAccessible(page);
  const more = button(waiting, 'Show 5 more');
  await more.press('Enter');
  await expect(button(waiting, 'Show fewer')).toBeFocused();
  await nearest.getByRole('link', { name: 'Review this edit of general' }).click();

  await expect(page.getByRole('dialog', { name: /^Review/ })).toContainText(
    /Opened with an edit that admits search\/reindex.*All 5 workloads on its nodes still fit/,
  );
  const link = page.url();
  await apply(page);
  await expect(page).toHaveURL(detailPath(inProduction('general')));
  const { document } = await api.read(inProduction('general'));
  expect(getAt(document, '/spec/template/spec/requirements/3/values')).toEqual(['33']);

  await page.goto(link);
  await expect(page.getByText('This edit no longer applies')).toBeVisible();
  await expect.poll(async () => (await api.call('GET', 'pending')).total).toBe(3);
});

test('two pools in one change cannot count on each other', async ({ page, api }) => {
  await api.indexed();
  const pools = ['general', 'checkout', 'ci-runners', 'payments'].map((id) => ({
    ...inProduction(id),
    connection: 'shop-staging',
  }));
  const items = [];
  for (const pool of pools) {
    const { document: base } = await api.read(pool);
    const draft = setAt(base, '/spec/limits/cpu', 0);
    items.push({ resource: `shop-staging/${POOLS}/-/${pool.id}`, base, draft });
  }
  const change = await api.call('POST', 'changes', { title: 'Pause staging', items });
  await page.goto(`/changes/${change.id}`);
  await expect(page.getByText(/past its limit of 0 vCPU\. On /)).toHaveCount(4);
  await expect(button(page, 'Apply')).toHaveAttribute('aria-disabled');
  await page.getByRole('checkbox', { name: 'I accept that 4 workloads will fit no pool' }).check();
  await button(page, 'Apply').click();
  await expect(page.getByText('Applied in 1 wave.')).toBeVisible();
  for (const pool of pools) expect(getAt((await api.read(pool)).document, '/spec/limits/cpu')).toBe(0);
});
