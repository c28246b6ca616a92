import { expect, test } from 'vitest';
import { COMPANY_FILES } from '#server/demo/company-files.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { imitatedHost } from './testing/imitations.ts';

const POOLS = '/api/v1/resources/kubernetes/nodepools.karpenter.sh/-';
const connections = [{ id: 'kubernetes', provider: 'kubernetes', sandbox: true }];

test("the sandbox's list comes to name each owner's file without being asked", async () => {
  const { request } = await gatewayForTest({ sandbox: {} });
  const owners = async () =>
    (await request('GET', '/api/v1/resources?limit=200')).body.items
      .filter(({ owner }) => owner?.repository)
      .map(({ name, owner }) => `${name}: ${owner.tool} ${owner.path}`);
  await expect
    .poll(owners, { timeout: 20_000 })
    .toEqual([
      'checkout: Argo CD karpenter/base/checkout.yaml',
      'kafka: Terraform terraform/eks-data/kafka.tf',
      'spark-executors: Flux crossplane/analytics/spark-executors.yaml',
    ]);
});

test('a host that only the cluster names is not called, and the configuration can say which repository is meant', async () => {
  const host = await imitatedHost('gitea', { 'platform/capacity': COMPANY_FILES });
  const sourceWith = async (repositories: object[]) => {
    const { request } = await gatewayForTest({
      config: { connections, git: [{ ...host.config, repositories }] },
    });
    return (await request('GET', `${POOLS}/checkout/source`)).body;
  };
  expect(await sourceWith([])).toEqual({
    tool: 'Argo CD',
    place: { repository: 'git.sandbox.invalid/platform/capacity', path: 'karpenter/shop-prod' },
    obstacle: expect.stringContaining('No host under `git`'),
  });
  expect(host.received).toEqual([]);

  const name = 'platform/capacity';
  expect(await sourceWith([{ name, path: 'karpenter/shop-prod' }])).toMatchObject({
    tool: 'Argo CD',
    place: { line: 2 },
    drift: [],
  });
  expect((await sourceWith([{ name, path: 'karpenter' }])).obstacle).toMatch(/yields it 2 times/);
  expect((await sourceWith([{ name, branch: 'v1.0' }])).obstacle).toMatch(/v1.0 is not a branch/);
  expect((await sourceWith([{ name: 'platform/typo' }])).obstacle).toMatch(
    /has no repository platform\/typo/,
  );
});
