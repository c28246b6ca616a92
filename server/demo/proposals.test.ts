import { expect, test } from 'vitest';
import { folderForTest, gatewayForTest } from '#server/testing/gateway.ts';

const CHANGES = '/api/v1/changes';

test('the company has one waiting proposal and a secret of its own, which outlast a restart; a reset brings it back', async () => {
  const options = { sandbox: {}, dataDirectory: folderForTest(), config: { auth: { secret: undefined } } };
  const first = await gatewayForTest(options);
  const [proposal] = (await first.request('GET', CHANGES)).body.items;
  expect(proposal).toMatchObject({
    state: 'proposed',
    author: 'shop-team',
    counts: { pending: 3, skipped: 1 },
  });
  const resources = ['shop-staging/ec2nodeclasses.karpenter.k8s.aws/-/standard'];
  const path = `/api/v1/resources/${resources[0]}`;
  const base = (await first.request('GET', path)).body.document;
  const items = [
    { resource: resources[0], base, draft: { ...base, spec: { ...base.spec, userData: 'echo hello' } } },
  ];
  const { id } = (await first.request('POST', CHANGES, { body: { title: 'Greet', items } })).body;
  await first.request('POST', `${CHANGES}/${proposal.id}/reject`);
  await first.close();

  const { request } = await gatewayForTest(options);
  const states = async () => (await request('GET', CHANGES)).body.items.map(({ state }) => state);
  expect(await states()).toEqual(['proposed', 'rejected']);
  expect((await request('GET', `${CHANGES}/${id}`)).body.items[0].plan.changes).toMatchObject([
    { after: 'echo hello' },
  ]);
  await request('POST', '/api/v1/sandbox/reset');
  expect(await states()).toEqual(['proposed']);
});
