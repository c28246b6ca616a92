import { readFile } from 'node:fs/promises';
import { goToField, review, save } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';

const program = (oceanId: string) => `import * as spotinst from "@pulumi/spotinst";

const zones = ["1", "2"];

export const batch = new spotinst.azure.OceanNpVirtualNodeGroup("batch", {
    name: "imported-batch",
    oceanId: "${oceanId}",
    availabilityZones: zones,
    osDiskSizeGb: 30,
    maxCount: sizeFor("batch"),
    filters: { architectures: ["arm64"] },
    updatePolicy: { shouldRoll: true },
});
`;

const firstOf = async (api, kind: string) => {
  const list = async () => (await api.call('GET', `resources?kind=${kind}&state=ready`)).items;
  await expect.poll(list).not.toEqual([]);
  return (await list())[0];
};

test('imports a Pulumi program, fixes its flagged field and creates the group', async ({ page, api }) => {
  const { parent } = await firstOf(api, 'aks-vng');
  await page.goto('/import');
  await page.getByRole('textbox', { name: 'Code to import' }).fill(program(parent));
  await expect(page.getByRole('radio', { name: 'imported-batch' })).toBeChecked();
  await expect(page.getByRole('region', { name: 'To check' })).toContainText(
    'Line 10 Needs a value: sizeFor("batch")',
  );
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Open as a draft' }).click();

  await expect(await goToField(page, '/nodeCountLimits/maxCount')).toContainText('Needs a value');
  const disk = await goToField(page, '/nodePoolProperties/osDiskSizeGB');
  await expect(disk).toContainText('32');
  await disk.getByRole('textbox').or(disk.getByRole('spinbutton')).fill('64');
  await save(page);

  const created = await api.find('aks-vng', 'imported-batch');
  expect([created.parent, (await api.read(created)).document]).toEqual([
    parent,
    {
      name: 'imported-batch',
      availabilityZones: ['1', '2'],
      nodePoolProperties: { osDiskSizeGB: 64 },
      vmSizes: { filters: { architectures: ['ARM64'] } },
    },
  ]);
});

test('a downloaded file, edited and saved as UTF-16, changes only what was edited', async ({ page, api }) => {
  const group = await firstOf(api, 'aks-vng');
  await page.goto(`${detailPath(group)}?tab=code`);
  await page.getByRole('radio', { name: 'Terraform' }).check();
  await expect(page.getByRole('region', { name: /\.tf$/ })).toContainText(group.parent);
  await expectAccessible(page);
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  const text = await readFile(await (await downloading).path(), 'utf8');
  const edited = text.replace(/max_count +=.*/, 'max_count = 777');
  expect(edited).not.toBe(text);

  await page.getByRole('link', { name: 'Import over this' }).click();
  await page.getByLabel('File to import').setInputFiles({
    name: 'group.tf',
    mimeType: 'text/plain',
    buffer: Buffer.from(`\ufeff${edited}`, 'utf16le'),
  });
  await page.getByRole('button', { name: 'Open as a draft' }).click();
  await expect(page.getByText('1 unsaved change', { exact: true })).toBeVisible();
  await expect(await review(page)).toContainText('777');
});

test('a broken file gets its line, and the text stays', async ({ page }) => {
  await page.goto('/import');
  const box = page.getByRole('textbox', { name: 'Code to import' });
  await box.fill('name: a\nname: b');
  await expect(page.getByRole('alert')).toContainText('Line 2: "name" is already set on line 1.');
  await expect(box).toHaveValue('name: a\nname: b');
});

test('an unsaved draft exports with its edits', async ({ page, api }) => {
  await page.goto(editPath(await firstOf(api, 'aks-vng')));
  const limit = await goToField(page, '/nodeCountLimits/maxCount');
  await limit.getByRole('textbox').or(limit.getByRole('spinbutton')).fill('777');
  await page.getByRole('button', { name: 'Export' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export as code' });
  await dialog.getByRole('radio', { name: 'Pulumi' }).check();
  await expect(dialog).toContainText('maxCount: 777');
});
