import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { toggleOption, typeAt } from './support/controls.ts';
import { button, goToField, review } from './support/editor.ts';
import { detailPath, editPath, expect, expectAccessible, test } from './support/fixtures.ts';
import { typeInto } from './support/typing.ts';

const at = (path: string) => {
  const [connection, kind, parent, id] = path.split('/') as [string, string, string, string];
  return { connection, kind, parent, id };
};
const CHECKOUT = at('kubernetes/nodepools.karpenter.sh/-/checkout');
const SPARK = at('kubernetes/nodetemplates.castai.upbound.io/-/spark-executors');
const KAFKA = at('spot/aws-vng/o-e45a0001/ols-e45a0102');

const source = (page: Page) => page.getByRole('region', { name: 'Source in Git' });
const requests = (page: Page) => page.getByRole('region', { name: 'Pull requests' });

async function downloaded(page: Page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download patch').click(),
  ]);
  return readFile(await download.path(), 'utf8');
}

test.describe('with a repository', () => {
  test.use({ sandbox: 'company' });

  test('an edit goes to the files that own it, and is followed until it is live', async ({ page, api }) => {
    await page.goto(detailPath(CHECKOUT));
    await expect(source(page)).toContainText('karpenter/base/checkout.yaml:2 in platform/capacity on main');
    await expect(source(page)).toContainText('What it sets is live.');
    await page.getByRole('link', { name: 'Edit', exact: true }).click();
    await typeAt(page, '/spec/limits/cpu', '80');
    await goToField(page, '/spec/template/spec/requirements');
    await toggleOption(page.getByRole('combobox', { name: 'Architectures' }), 'arm64');

    const dialog = await review(page);
    const files = dialog.getByRole('region', { name: 'Changes in Git' });
    await expect(files.getByRole('insertion')).toHaveText([
      /values: \[amd64, arm64\]/,
      /cpu: 80 # sized for the winter sale/,
    ]);
    await expect(files).toContainText('NodePool checkout in karpenter/shop-standby');
    await expect(dialog).toContainText(/Managed by Argo CD\s*This concerns only “Apply”/);
    await expect(files.getByText(/^Others share/)).toHaveText('Others share karpenter/base/checkout.yaml');
    await expect(button(dialog, 'Apply')).toBeEnabled();
    expect(await downloaded(page)).toContain('+++ b/karpenter/shop-prod/checkout.yaml');
    await expectAccessible(page);
    await typeInto(dialog.getByLabel('Pull request title'), 'Let checkout grow');
    await expect(button(dialog, 'Open pull request')).toBeEnabled();
    await expect(dialog.getByRole('button', { name: /^Propose/ })).toHaveText(['Propose']);
    await button(dialog, 'Propose').click();

    await expect(page.getByRole('heading', { name: 'Let checkout grow' })).toBeVisible();
    await expect(requests(page)).toBeHidden();
    await button(page, 'Open pull request').click();
    await expect(requests(page)).toContainText(/platform\/capacity #1\nNothing changes until it is merged/, {
      useInnerText: true,
    });
    expect((await api.read(CHECKOUT)).document).toMatchObject({ spec: { limits: { cpu: 64 } } });
    await expectAccessible(page);

    const open = /open for this resource.*platform\/capacity #1: Let checkout grow/;
    await page.goto(editPath(CHECKOUT));
    await typeAt(page, '/spec/limits/cpu', '96');
    await expect(await review(page)).toContainText(open);
    page.once('dialog', (leaving) => void leaving.accept());
    await page.goto(detailPath(CHECKOUT));
    await expect(source(page)).toContainText(open);
    await source(page).getByRole('link', { name: 'Let checkout grow' }).click();
    await button(page, 'Merge it').click();
    await expect(requests(page)).toContainText('It is merged, and has arrived.');
    expect((await api.read(CHECKOUT)).document).toMatchObject({ spec: { limits: { cpu: 80 } } });

    await page.getByRole('link', { name: 'checkout', exact: true }).click();
    await expect(page.getByText('It arrived through pull request #1 in platform/capacity.')).toBeVisible();
    await expect(source(page)).toContainText('What it sets is live.');
    await expect(source(page)).not.toContainText(open);
  });

  test('says where the live value differs, and why a computed one takes no pull request', async ({
    page,
  }) => {
    await page.goto(detailPath(SPARK));
    await expect(source(page)).toContainText('1 live value differs from Git');
    await expect(source(page).getByRole('listitem')).toHaveText(
      /is 32.*, and 16.* in crossplane\/analytics\/spark-executors.yaml:19/,
    );
    await expectAccessible(page);

    await page.getByRole('radio', { name: 'Proposer' }).check();
    await page.goto(editPath(CHECKOUT));
    await typeAt(page, '/spec/limits/cpu', '80');
    await button(page, 'Review changes').click();
    const proposal = page.getByRole('dialog');
    await expect(proposal.getByRole('button', { name: /^(Propose|Apply|Open pull)/ })).toHaveText([
      'Propose',
    ]);
    await expect(proposal).not.toContainText('Managed by');
    await button(proposal, 'Propose').click();
    await expect(page.getByRole('group', { name: 'Actions' })).toContainText('Open pull request');
    await page.getByRole('radio', { name: 'Editor' }).check();

    await page.goto(editPath(KAFKA));
    await typeAt(page, '/imageId', 'ami-0e45a0001c0de0001');
    const dialog = await review(page);
    await expect(dialog).toContainText('Single AMI is computed');
    await expect(dialog).toContainText('Change it by hand at terraform/eks-data/kafka.tf:15');
    await expect(dialog).toContainText('Managed by Terraform');
    await expect(button(dialog, 'Open pull request')).toBeHidden();
    expect(await downloaded(page)).toMatch(/^\+ +image_id += "ami-0e45a0001c0de0001"$/m);
  });

  test('a bulk edit makes one request for the repository, and a closed one stops the change', async ({
    page,
    api,
  }) => {
    await api.indexed();
    await page.goto('/resources?connection=kubernetes');
    await page.getByRole('checkbox', { name: /^Select all/ }).click();
    await page.getByRole('button', { name: /^Edit \d+ resources/ }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('radio', { name: 'Replace' }).click();
    await typeInto(dialog.getByLabel('Old value'), 'r7i');
    await typeInto(dialog.getByLabel('New value'), 'r6i');
    await button(dialog, 'Review changes').click();
    // The selection is mixed, but all that would change is in Git.
    await expect(dialog.getByRole('radio', { name: 'As pull requests' })).toBeChecked();
    await dialog.getByRole('radio', { name: 'To the providers' }).click();
    await expect(dialog).toContainText('To change the files instead, choose “As pull requests” above.');
    await dialog.getByRole('radio', { name: 'As pull requests' }).click();
    await expect(dialog.getByRole('region', { name: 'In Git' })).toContainText(
      '2 files in platform/capacity',
    );
    await expect(button(dialog, 'Propose')).not.toHaveAttribute('aria-disabled');
    await dialog.getByRole('checkbox', { name: /^I understand/ }).check();
    await button(dialog, 'Open pull request').click();

    await expect(requests(page).getByRole('status')).toHaveText([/platform\/capacity #1/]);
    await page.setViewportSize({ width: 390, height: 844 });
    const top = async (name: string) => (await button(page, name).boundingBox())!.y;
    await expect.poll(async () => (await top('Close it')) - (await top('Merge it'))).toBe(0);
    await button(page, 'Close it').click();
    await expect(page.getByText('was closed without being merged')).toBeVisible();
    await expect(button(page, 'Open a new pull request')).toBeVisible();
    await expect(page.getByText(/Not every item was applied|Needs a look|failed item/)).toHaveCount(0);
    await expect(page.getByRole('group', { name: 'Actions' }).getByRole('button')).toHaveText([
      'Withdraw',
      'Open a new pull request',
    ]);
    await page.getByRole('checkbox', { name: /^I understand/ }).check();
    await button(page, 'Open a new pull request').click();
    await expect(requests(page).getByRole('status')).toHaveText([/platform\/capacity #2/]);
  });
});

test('without any Git host, the review names the repository and gives a patch', async ({ page }) => {
  await page.goto(editPath(CHECKOUT));
  await typeAt(page, '/spec/limits/cpu', '80');
  const dialog = await review(page);
  await expect(dialog).toContainText(
    'Change it by hand at karpenter/shop-prod in git.sandbox.invalid/platform/capacity',
  );
  expect(await downloaded(page)).toMatch(/name: checkout\nspec:\n {2}limits:\n {4}cpu: 80\n$/);
});
