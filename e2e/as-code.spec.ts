import { readFile } from 'node:fs/promises';
import { setAt } from '#core/pointer.ts';
import { pasteInto, typeInto } from './support/controls.ts';
import { field, goToField, review, save } from './support/editor.ts';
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

const source = (page) => page.getByRole('textbox', { name: 'Code to import' });
const selectedIn = (box) => box.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd));

const firstOf = async (api, kind: string) => {
  const list = async () => (await api.call('GET', `resources?kind=${kind}&state=ready`)).items;
  await expect.poll(list).not.toEqual([]);
  return (await list())[0];
};

test('imports a Pulumi program, fixes its flagged field and creates the group', async ({ page, api }) => {
  const { parent } = await firstOf(api, 'aks-vng');
  await page.goto('/');
  await page.getByRole('link', { name: 'Import', exact: true }).click();
  await pasteInto(source(page), program(parent));
  await expect(page.getByRole('radio', { name: 'imported-batch' })).toBeChecked();
  await expect(page.getByRole('region', { name: 'To check' })).toContainText(
    'Line 10 Needs a value in place of sizeFor("batch")',
  );
  await page.getByRole('button', { name: 'Line 10' }).click();
  expect(await selectedIn(source(page))).toBe('    maxCount: sizeFor("batch"),');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Open as a draft' }).click();

  const toCheck = page.getByRole('status').filter({ hasText: 'Worth checking' });
  await toCheck.getByRole('button', { name: /Maximum nodes/ }).click();
  await expect(field(page, '/nodeCountLimits/maxCount')).toContainText('sizeFor("batch"). (Line 10)');
  await page.keyboard.type('12');
  await expect(toCheck.getByRole('listitem')).toHaveText([/"updatePolicy" is left out/]);
  const disk = await goToField(page, '/nodePoolProperties/osDiskSizeGB');
  await expect(disk).toContainText('32');
  await typeInto(disk.getByRole('textbox').or(disk.getByRole('spinbutton')), '64');
  await save(page);

  const created = await api.find('aks-vng', 'imported-batch');
  expect([created.parent, (await api.read(created)).document]).toEqual([
    parent,
    {
      name: 'imported-batch',
      availabilityZones: ['1', '2'],
      nodeCountLimits: { maxCount: 12 },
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

test("over a resource, Terraform's -1 clears a field, and one that is not mentioned stays", async ({
  page,
  api,
}) => {
  const group = await api.update(await api.find('aks-vng', 'search'), (document) =>
    setAt(document, '/nodeCountLimits', { minCount: 1, maxCount: 9 }),
  );
  await page.goto('/import');
  await pasteInto(
    source(page),
    `resource "spotinst_ocean_aks_np_virtual_node_group" "a" {\n ocean_id = "${group.parent}"\n name = "search"\n max_count = -1\n max_pods_per_node = null\n}`,
  );
  await expect(page.getByLabel('Open as').first()).toHaveValue('A change to search');
  await page.getByRole('button', { name: 'Open as a draft' }).click();
  await save(page);
  expect((await api.read(group)).document).toEqual(
    setAt(group.document, '/nodeCountLimits/maxCount', undefined),
  );
});

test('a broken file gets its line and can be mended in place; an unreadable one loses nothing', async ({
  page,
}) => {
  await page.goto('/import');
  await pasteInto(source(page), 'name: a\nname: b');
  await expect(page.getByRole('alert')).toContainText('Line 2: "name" is already set on line 1.');
  await page.getByRole('button', { name: 'Line 2' }).click();
  await page.keyboard.insertText('vmSizes: { filters: { minVCpu: 2 } }');
  await expect(page.getByRole('radio', { name: 'a', exact: true })).toBeChecked();

  for (const [buffer, cause] of [
    [Buffer.from('name: a\nlabels: { city: Zürich }', 'latin1'), 'line 2 is not UTF-8 or UTF-16 text'],
    [Buffer.alloc(6 * 2 ** 20, 'a'), 'larger than 5 MB'],
  ] as const) {
    await page.getByLabel('File to import').setInputFiles({ name: 'a.yaml', mimeType: 'text/plain', buffer });
    await expect(page.getByRole('alert')).toContainText(cause);
    await expect(source(page)).toHaveValue(/minVCpu/);
  }
});

test('a dropped list of manifests offers a choice, and opens over the one of that name', async ({
  page,
  api,
}) => {
  const pools = await Promise.all(
    ['general', 'checkout'].map(async (name) => api.read(await api.find('nodepools.karpenter.sh', name))),
  );
  const items = pools.map(({ document }) => ({
    ...setAt(document, '/spec/weight', 77),
    status: { nodes: 1 },
  }));
  await page.goto('/import');
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'pools.json'));
      return transfer;
    },
    JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
  );
  await source(page).dispatchEvent('drop', { dataTransfer });
  await page.getByRole('radio', { name: 'checkout' }).check();
  await expect(page.getByLabel('Open as').first()).toHaveValue('A change to checkout');
  await page.getByRole('button', { name: 'Open as a draft' }).click();
  await save(page);
  expect((await api.read(pools[1])).document).toEqual(setAt(pools[1].document, '/spec/weight', 77));
});

test('an unsaved draft exports with its edits', async ({ page, api }) => {
  await page.goto(editPath(await firstOf(api, 'aks-vng')));
  const limit = await goToField(page, '/nodeCountLimits/maxCount');
  await typeInto(limit.getByRole('textbox').or(limit.getByRole('spinbutton')), '777');
  await page.getByRole('button', { name: 'Export' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export as code' });
  await dialog.getByRole('radio', { name: 'Pulumi' }).check();
  await expect(dialog).toContainText('maxCount: 777');
});
