import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { save } from './support/editor.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

const filesFor = (cluster: string) => ({
  'prod/main.tf': `module "templates" {\n  source   = "../modules/template"\n  for_each = var.sizes\n\n  cluster = "${cluster}"\n  name    = each.key\n  gib     = each.value\n}\n`,
  'prod/variables.tf': 'variable "sizes" {\n  type = map(number)\n}\n',
  'prod/terraform.tfvars': 'sizes = { reports = 16 }\n',
  'prod/large.tfvars': 'sizes = { reports = 48, exports = 64 }\n',
  'prod/terraform.tfstate': 'hunter2',
  '.terraform/modules/modules.json': '"hunter2"',
  'modules/template/main.tf': `variable "cluster" {}\nvariable "name" {}\nvariable "gib" {}\n\nresource "castai_node_template" "this" {\n  cluster_id    = var.cluster\n  name          = var.name\n  custom_labels = { team = data.acme_team.owner.name }\n\n  constraints {\n    on_demand  = true\n    max_memory = var.gib * 1024\n  }\n}\n`,
});

test('imports a Terraform folder with chosen variables, mends one file and creates a template', async ({
  page,
  api,
}, testInfo) => {
  const list = async () => (await api.call('GET', 'resources?kind=node-template')).items;
  await expect.poll(list).not.toEqual([]);
  for (const [path, text] of Object.entries(filesFor((await list())[0].parent))) {
    mkdirSync(dirname(testInfo.outputPath('infra', path)), { recursive: true });
    writeFileSync(testInfo.outputPath('infra', path), text);
  }
  await page.goto('/import');
  const found = page.getByRole('region', { name: /^Found|^Choose one/ }).getByRole('radio');
  const sent = page.waitForRequest(/code\/import/);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a folder' }).click();
  await (await chooser).setFiles(testInfo.outputPath('infra'));
  expect((await sent).postData()).not.toContain('hunter2');
  await expect(found).toHaveCount(1);

  const code = page.getByRole('textbox', { name: 'Code to import' });
  await page.getByRole('button', { name: 'infra/prod/large.tfvars' }).click();
  await expect(code).toHaveValue(/exports = 64/);
  await page.getByRole('combobox', { name: 'Further variables' }).click();
  await page.getByRole('option', { name: 'infra/prod/large.tfvars' }).click();
  await expect(found).toHaveCount(2);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'infra/modules/template/main.tf:8' }).click();
  await page.keyboard.type('custom_labels = { team = "data" }');
  await page.getByRole('radio', { name: 'reports' }).click();
  await expect(page.getByRole('region', { name: 'To check' })).toBeHidden();
  await page.getByRole('button', { name: 'Open as a draft' }).click();
  await save(page);
  expect((await api.read(await api.find('node-template', 'reports'))).document).toMatchObject({
    customLabels: { team: 'data' },
    constraints: { maxMemory: 49_152 },
  });
});
