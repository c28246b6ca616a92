import { readFile } from 'node:fs/promises';
import { typeParts } from './support/controls.ts';
import { save } from './support/editor.ts';
import { detailPath, expect, test } from './support/fixtures.ts';
import { definition, valueOf, withCpuLimit } from './support/pages.ts';

test('the timeline shows a change, and reverts it through the review', async ({ page, api }) => {
  const fleet = await api.update(await api.find('fleet', 'general'), withCpuLimit(200));
  await page.goto(`${detailPath(fleet)}?tab=history`);
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText(/CPU limit.*128.*200/);
  await expect(page.getByRole('link', { name: 'Revert to this version' })).toBeHidden();
  await page.getByRole('link', { name: 'Revert to the version before' }).click();
  await save(page);
  await expect(valueOf(definition(page), 'CPU limit')).toHaveText('128 vCPU');
  await expect(valueOf(definition(page), 'API key')).toHaveText('Set');
});

test('a deleted resource keeps its page and its history, and is restored from there', async ({
  page,
  api,
}) => {
  const template = await api.find('node-template', 'gpu-training');
  await api.remove(template);
  await page.goto(detailPath(template));
  await expect(page.getByRole('list', { name: 'History' })).toContainText('Deleted by');
  await page.getByRole('link', { name: 'Restore', exact: true }).click();
  await save(page);
  expect((await api.read(template)).document).toEqual(template.document);
});

test('activity is filtered, and exported as filtered', async ({ page, api }) => {
  await api.update(await api.find('fleet', 'general'), withCpuLimit(200));
  await expect(api.update(await api.find('fleet', 'refuses-limit'), withCpuLimit(200))).rejects.toThrow(
    '422',
  );
  await page.goto('/activity');
  const links = page.getByRole('list', { name: 'History' }).getByRole('link');
  await expect(links).toHaveText(['refuses-limit', 'drills', 'general', 'production']);
  await page.getByLabel('Cluster').selectOption('production');
  await expect(links).toHaveText(['general', 'production']);
  await page.getByLabel('Cluster').selectOption('All clusters');
  await page.getByLabel('Outcome').selectOption('Refused');
  await expect(links).toHaveText(['refuses-limit', 'drills']);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv).toContain('refuses-limit');
  expect(csv).not.toContain('general');

  await typeParts(page.getByLabel('To', { exact: true }), '01012001');
  await expect(page.getByText('No activity matches')).toBeVisible();
});
