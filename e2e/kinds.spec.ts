import { allChildren, isShown, rootField, type Field } from '#core/form/field.ts';
import { isRecurrence } from '#core/form/search.ts';
import { isGroup } from '#core/form/shape.ts';
import { field, review } from './support/editor.ts';
import { editPath, expect, test } from './support/fixtures.ts';

const leavesOf = (parent: Field, document): string[] =>
  isGroup(parent.schema) &&
  !isRecurrence(parent) &&
  parent.ui.widget !== 'code' &&
  parent.ui.widget !== 'yaml'
    ? allChildren(parent, undefined)
        .filter((child) => isShown(child, document))
        .flatMap((child) => leavesOf(child, document))
    : [parent.path];

/** Follows the link to each field in turn, and gives those that did not come into view. */
async function unreached(paths: string[]) {
  const missed = [];
  for (const path of paths) {
    location.hash = path;
    const isInView = () => {
      const box = document.querySelector(`[data-field=${JSON.stringify(path)}]`)?.getBoundingClientRect();
      return box && box.height > 0 && box.bottom > 0 && box.top < innerHeight;
    };
    for (let frame = 0; frame < 120 && !isInView(); frame++) await new Promise(requestAnimationFrame);
    if (!isInView()) missed.push(path);
  }
  return missed;
}

for (const connection of ['cloudfleet', 'spot', 'castai', 'kubernetes']) {
  test(`in each kind of ${connection} a link reaches every field, and looking at them all changes nothing`, async ({
    page,
    api,
  }) => {
    test.slow();
    await api.indexed();
    const { items } = await api.call('GET', `resources?connection=${connection}`);
    const samples = new Map(
      items
        .filter(({ denied }) => !denied.update)
        .toReversed()
        .map((item) => [item.kind, item]),
    );
    expect(samples.size).toBeGreaterThan(0);

    for (const resource of samples.values()) {
      const { schema } = await api.call(
        'GET',
        `kinds/${connection}/${resource.kind}?parent=${resource.parent}`,
      );
      await page.goto(editPath(resource));
      await page.getByText('Nothing edited yet').waitFor();
      expect
        .soft(await page.evaluate(unreached, leavesOf(rootField(schema), resource.document)), resource.kind)
        .toEqual([]);
      await expect(await review(page), resource.kind).toContainText('No changes');
    }
  });
}

test('on a phone, a link to a field far down leaves it in view once the whole form is there', async ({
  page,
  api,
}) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await page.goto(`${editPath(await api.find('aws-vng', 'spark-workers'))}#/labels`);
  await expect(page.getByRole('button', { name: 'Browse types' })).toBeAttached();
  await expect(field(page, '/labels')).toBeInViewport();
});
