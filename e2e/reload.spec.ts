import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { castai } from '#providers/castai/index.ts';
import { EKS } from '#providers/castai/sandbox/seed.ts';
import { kubernetes } from '#providers/kubernetes/index.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { field, save } from './support/editor.ts';
import { executable, startGateway } from './support/gateway.ts';
import { title } from './support/pages.ts';
import { typeInto } from './support/typing.ts';

const ARN = 'arn:aws:eks:eu-central-1:123456789012:cluster/shop';
const SHOP = `lab.${ARN}`;
const auth = { secret: 'a-signing-secret-for-tests-0123456789' };

/** CAST AI says which EKS cluster one of its own is. */
async function withEksIdentity(request: Request, imitate: () => Promise<Response>) {
  const reply = await imitate();
  if (!request.url.endsWith('/external-clusters')) return reply;
  const { items } = await reply.json();
  const eks = { accountId: '123456789012', region: 'eu-central-1', clusterName: 'shop' };
  return Response.json({ items: items.map((item) => (item.id === EKS ? { ...item, eks } : item)) });
}

test('SIGHUP adds contexts, joins and labels them, and a bad file changes nothing', async ({ page }) => {
  const [kube, cast] = await Promise.all([
    serveSandbox(kubernetes),
    serveSandbox(castai, { around: withEksIdentity }),
  ]);
  mkdirSync(test.info().outputDir, { recursive: true });
  const kubeconfig = test.info().outputPath('kubeconfig');
  const plainHttp = { server: kube.connection.url, 'insecure-skip-tls-verify': true };
  const writeContexts = (...names: string[]) =>
    writeFileSync(
      kubeconfig,
      JSON.stringify({
        clusters: names.map((name) => ({ name, cluster: plainHttp })),
        users: [{ name: 'me', user: kube.connection.credentials }],
        contexts: names.map((name) => ({ name, context: { cluster: name, user: 'me' } })),
      }),
    );
  writeContexts('dev');
  const lab = { id: 'lab', provider: 'kubernetes', kubeconfig, contexts: ['*'] };
  const gateway = await startGateway({ config: { connections: [lab], auth } });

  const get = async (path: string, token?: string) =>
    (
      await fetch(`${gateway.url}/api/v1/${path}`, {
        headers: token ? { Authorization: `Bearer ${token}` } : {},
      })
    ).json();
  const members = async (token?: string) =>
    Object.fromEntries(
      (await get('clusters', token)).items.map((each) => [
        each.name,
        each.members.map(({ connection }) => connection),
      ]),
    );

  try {
    expect(await members()).toEqual({ 'lab.dev': ['lab.dev'] });

    writeContexts('dev', ARN);
    const connections = [{ ...lab, labels: { env: 'lab' } }, cast.connection];
    await gateway.reload(
      { connections, auth, limits: { requestsPerSecond: 500 } },
      'The changes to limits need a restart',
    );
    await expect.poll(members).toMatchObject({ 'lab.dev': ['lab.dev'], [SHOP]: ['castai', SHOP] });

    await gateway.reload('connections: [', 'is not valid YAML');
    await gateway.reload(
      { connections: [], clusters: [{ name: 'a', members: ['gone'] }] },
      'there is no connection',
    );
    expect(await members()).toMatchObject({ [SHOP]: ['castai', SHOP] });

    await gateway.reload({ connections, auth }, 'Reloaded');
    const words = [
      'token',
      '--config',
      gateway.configFile,
      '--role',
      'viewer',
      '--scope',
      encodeURIComponent(SHOP),
    ];
    const token = execFileSync(process.execPath, [executable, ...words], { encoding: 'utf8' }).trim();
    expect(await members(token)).toEqual({ [SHOP]: [SHOP] });

    await page.goto(`${gateway.url}/clusters`);
    await page.getByRole('link', { name: SHOP }).click();
    await expect(title(page, SHOP)).toBeVisible();
    const pools = page.getByRole('table', { name: 'Pools' });
    await pools.getByRole('row').filter({ hasText: 'NodePool' }).first().getByRole('link').click();
    await page.getByRole('link', { name: 'Edit', exact: true }).click();
    await typeInto(field(page, '/spec/weight').getByRole('textbox'), '37');
    await save(page);
    expect((await get(`history?cluster=${encodeURIComponent(SHOP)}`)).items).toMatchObject([
      { resource: { connection: SHOP }, outcome: 'succeeded', changes: [{ after: 37 }] },
    ]);

    await gateway.reload({ connections: [cast.connection], auth }, `"removed":["lab.dev","${SHOP}"]`);
    expect(Object.keys(await members())).toContain('shop-eks');
    expect((await get('history?action=delete')).items).toEqual([]);
  } finally {
    await Promise.all([gateway.stop(), kube.stop(), cast.stop()]);
  }
});
