import { expect, it } from 'vitest';
import { gatewayForTest } from '../testing/gateway.ts';

const pathOf = ({ connection, kind, parent, id }: Record<string, string>) =>
  `/api/v1/resources/${[connection, kind, parent, id].map((segment) => encodeURIComponent(segment!)).join('/')}`;

it('saving any sandbox resource untouched plans no change, no error and no request', async () => {
  const gateway = await gatewayForTest({ config: { limits: { requestsPerSecond: 10_000 } } });
  const { items } = (await gateway.request('GET', '/api/v1/resources?limit=1000')).body;
  const editable = items.filter(({ denied }) => !denied.update);
  expect(editable.length).toBeGreaterThan(20);

  for (const resource of editable) {
    const body = { base: resource.document, draft: resource.document };
    const plan = (await gateway.request('PUT', `${pathOf(resource)}?dryRun=true`, { body })).body;
    expect(plan, resource.name).toMatchObject({ changes: [], impact: 'none', request: null });
    expect(
      plan.issues.filter(({ severity }) => severity === 'error'),
      resource.name,
    ).toEqual([]);
  }
});
