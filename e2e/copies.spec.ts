import { setAt } from '#core/pointer.ts';
import { apply, button, field, review, save } from './support/editor.ts';
import { detailPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { watchForLeaks } from './support/secrets.ts';

const POOLS = 'nodepools.karpenter.sh';
const encoded = (text: string) => Buffer.from(text).toString('base64');
const source = (page) => page.getByRole('textbox', { name: 'Code to import' });
const notice = (within, title: string) => within.getByRole('status').filter({ hasText: title });

async function paste(page, text: string) {
  await source(page).click();
  await page.keyboard.insertText(text);
}

async function awsGroup(api, values: object) {
  await api.indexed();
  const [group] = (await api.call('GET', 'resources?kind=aws-vng&state=ready')).items;
  return api.update(group, (document) => ({ ...document, ...values }));
}

test('a pool that is duplicated, imported or restored is stored whole', async ({ page, api }) => {
  const pool = await api.read(await api.find(POOLS, 'checkout'));
  const { spec } = pool.document;
  expect(spec.template.spec.requirements).not.toEqual([]);
  const storedSpec = async (name: string) => (await api.read(await api.find(POOLS, name))).document.spec;

  await page.goto(detailPath(pool));
  await page.getByRole('button', { name: /^More for/ }).click();
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await save(page);
  expect(await storedSpec('checkout-copy')).toEqual(spec);

  await page.getByRole('link', { name: 'Import', exact: true }).click();
  await paste(page, JSON.stringify(setAt(pool.document, '/metadata', { name: 'from-a-file' })));
  await button(page, 'Open as a draft').click();
  await save(page);
  expect(await storedSpec('from-a-file')).toEqual(spec);

  const copy = await api.find(POOLS, 'checkout-copy');
  await api.remove(copy);
  await page.goto(detailPath(copy));
  await page.getByRole('link', { name: 'Restore', exact: true }).click();
  await save(page);
  expect(await storedSpec('checkout-copy')).toEqual(spec);
});

test('an import keeps what it cannot read, and Back keeps its text in memory alone', async ({
  page,
  api,
  gateway,
}) => {
  const group = await awsGroup(api, {
    rootVolumeSize: undefined,
    blockDeviceMappings: [{ deviceName: '/dev/xvda', ebs: { volumeSize: 80, volumeType: 'gp2' } }],
  });
  const text = `# hunter2-in-a-comment
resource "spotinst_ocean_aws_launch_spec" "a" {
  ocean_id   = "${group.parent}"
  name       = "${group.name}"
  subnet_ids = ["subnet-0a1b2c3d", aws_subnet.b.id]
  block_device_mappings {
    device_name = "/dev/xvda"
    ebs {
      volume_size = var.disk
      volume_type = "gp3"
    }
  }
  dynamic "labels" {
    for_each = var.labels
    content {}
  }
}`;
  const placesHolding = watchForLeaks(page, gateway);
  await page.goto('/import');
  await paste(page, text);
  await button(page, 'Open as a draft').click();
  await expect(notice(page, 'Worth checking')).toContainText('var.disk. (Line 9) The current value is kept.');
  expect(await placesHolding('hunter2')).toEqual([]);
  expect(await page.evaluate(() => JSON.stringify(history.state))).not.toContain('gp3');

  await page.goBack();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Discard/ })
    .click();
  await expect(source(page)).toHaveValue(text);
  await button(page, 'Open as a draft').click();
  await expect(notice(await review(page), 'Not carried over').getByRole('listitem')).toHaveCount(3);
  await expectAccessible(page);
  await apply(page);
  await expect(button(page, 'Review changes')).toBeHidden();
  expect((await api.read(group)).document).toEqual(
    setAt(group.document, '/blockDeviceMappings/0/ebs/volumeType', 'gp3'),
  );

  await page.getByRole('link', { name: 'Import', exact: true }).click();
  await expect(source(page)).toHaveValue('');
});

test('a revert names the user data that it cannot restore, and clears what the version lacked', async ({
  page,
  api,
}) => {
  const group = await awsGroup(api, { userData: undefined });
  for (const script of ['echo one', 'echo two'])
    await api.update(group, (document) => ({ ...document, userData: encoded(script) }));
  async function revertToBefore(entry: number) {
    await page.goto(`${detailPath(group)}?tab=history`);
    await page.getByRole('link', { name: 'Revert to the version before' }).nth(entry).click();
  }

  await revertToBefore(0);
  await expect(notice(page, 'Worth checking')).toContainText('User data: Not restored');
  const dialog = await review(page);
  await expect(dialog).not.toContainText('No changes');
  await expect(button(dialog, 'Apply')).toBeDisabled();
  await button(notice(dialog, 'Not carried over'), 'User data').click();
  await field(page, '/userData').getByRole('textbox').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('echo one');
  await expect(notice(page, 'Worth checking')).toBeHidden();
  await save(page);
  expect((await api.read(group)).document.userData).toBe(encoded('echo one'));

  await revertToBefore(2);
  await expect((await review(page)).getByRole('list', { name: 'Changes' })).toContainText(
    /User data.*- echo one/,
  );
  await apply(page);
  await expect(button(page, 'Review changes')).toBeHidden();
  expect((await api.read(group)).document).toEqual(group.document);

  await api.update(group, (document) => ({ ...document, userData: encoded('echo three') }));
  await api.remove(group);
  await page.goto(detailPath(group));
  await page.getByRole('link', { name: 'Restore', exact: true }).click();
  await expect(notice(await review(page), 'Not carried over')).toContainText(/User data: .*Enter it again/);
});
