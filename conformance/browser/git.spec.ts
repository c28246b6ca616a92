import { readFileSync } from 'node:fs';
import { parse, parseAllDocuments } from 'yaml';
import { COMPANY_FILES } from '#server/demo/company-files.ts';
import { checkedByDoctor } from '#server/testing/doctor.ts';
import { gitea as client } from '#server/work/git/hosts/gitea.ts';
import { toggleOption, typeAt } from '../../e2e/support/controls.ts';
import { button, goToField, review } from '../../e2e/support/editor.ts';
import { test as base, expect } from '../../e2e/support/fixtures.ts';
import { startGateway } from '../../e2e/support/gateway.ts';
import { startGitea, type Gitea } from '../git/gitea.ts';
import { kustomizeBuild } from '../git/programs.ts';
import { startKubeServer, type KubeServer } from '../kube/server.ts';
import { readUpstream } from '../upstream.ts';

const POOLS = '/apis/karpenter.sh/v1/nodepools';
const PLACE = 'cluster/nodepools.karpenter.sh/-';
const REPOSITORY = 'repos/platform/clusters';
const TOOLS = [
  'application-crd',
  'kustomize.toolkit.fluxcd.io_kustomizations',
  'source.toolkit.fluxcd.io_gitrepositories',
];

const BASE = 'karpenter/base/checkout.yaml';
const PATCH = 'karpenter/shop-prod/checkout.yaml';
const BATCH = 'flux/batch pools/batch.yaml';
const FILES = {
  ...COMPANY_FILES,
  [BATCH]: COMPANY_FILES[BASE]!.replaceAll('checkout', 'batch').replaceAll('\n', '\r\n'),
};

const built = (files: Record<string, string>) => parse(kustomizeBuild(files, 'karpenter/shop-prod'));

/** No controller runs, so the objects are put there as Argo CD and Flux would leave them. */
async function seed(kube: KubeServer, gitea: Gitea) {
  await kube.install(...TOOLS.map((name) => parse(readUpstream(`more-crds/${name}.yaml`))));
  await gitea.createRepository('clusters', FILES);
  const create = (apiVersion: string, kind: string, plural: string, spec: object) =>
    kube.call('POST', `/apis/${apiVersion}/namespaces/default/${plural}`, {
      apiVersion,
      kind,
      metadata: { name: 'pools' },
      spec,
    });
  const url = `${gitea.url}/platform/clusters.git`;
  await create('argoproj.io/v1alpha1', 'Application', 'applications', {
    project: 'default',
    destination: { name: 'in-cluster' },
    source: { repoURL: url, path: 'karpenter/shop-prod', targetRevision: 'HEAD' },
  });
  await create('source.toolkit.fluxcd.io/v1', 'GitRepository', 'gitrepositories', {
    interval: '1m',
    url,
    ref: { branch: 'main' },
  });
  await create('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'kustomizations', {
    interval: '1m',
    prune: true,
    path: './flux',
    sourceRef: { kind: 'GitRepository', name: 'pools' },
  });
  const annotations = { 'argocd.argoproj.io/tracking-id': 'pools:karpenter.sh/NodePool:/checkout' };
  const labels = {
    'kustomize.toolkit.fluxcd.io/name': 'pools',
    'kustomize.toolkit.fluxcd.io/namespace': 'default',
  };
  await kube.call('POST', POOLS, { ...built(FILES), metadata: { name: 'checkout', annotations } });
  await kube.call('POST', POOLS, { ...parse(FILES[BATCH]), metadata: { name: 'batch', labels } });
}

const test = base.extend<object, { kube: KubeServer; gitea: Gitea }>({
  gitea: [
    async ({}, use) => {
      const gitea = await startGitea();
      await use(gitea);
      await gitea.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  kube: [
    async ({ gitea }, use) => {
      const kube = await startKubeServer({ crds: ['karpenter.sh_nodepools.yaml'] });
      // The gateway has the rights that deploy/ gives it, and no more.
      const manifests = parseAllDocuments(
        readFileSync(new URL('../../deploy/rbac.yaml', import.meta.url), 'utf8'),
      );
      await kube.grant('gateway', manifests.find((each) => each.get('kind') === 'ClusterRole')!.toJS().rules);
      await seed(kube, gitea);
      await use(kube);
      await kube.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  gateway: async ({ kube, gitea }, use) => {
    const kubeconfig = kube.kubeconfig('gateway', { token: kube.tokens.admin, as: 'gateway' });
    const connections = [{ id: 'cluster', provider: 'kubernetes', kubeconfig }];
    const git = [{ id: 'gitea', host: 'gitea', url: gitea.url, token: gitea.token }];
    const gateway = await startGateway({ config: { connections, git } });
    await use(gateway);
    await gateway.stop();
  },
});

test.slow();

const fileOn = (gitea: Gitea, ref: string, path: string): Promise<string> =>
  gitea.call('GET', `${REPOSITORY}/raw/${encodeURI(path)}?ref=${ref}`);

test("an edit of Argo CD's pool goes through Gitea, and arrives under its author's name", async ({
  page,
  kube,
  gitea,
  api,
}) => {
  await page.goto(`/resources/${PLACE}/checkout`);
  const link = page.getByRole('link', { name: `${BASE}:2` });
  await expect(link).toHaveAttribute('href', `${gitea.url}/platform/clusters/src/branch/main/${BASE}#L2`);
  expect((await fetch((await link.getAttribute('href'))!)).status).toBe(200);
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await typeAt(page, '/spec/limits/cpu', '80');
  await goToField(page, '/spec/template/spec/requirements');
  await toggleOption(page.getByRole('combobox', { name: 'Architectures' }), 'arm64');
  const dialog = await review(page);
  await expect(dialog).toContainText('NodePool checkout in karpenter/shop-standby');

  // A colleague pushes while the review is open.
  const { sha } = await gitea.call('GET', `${REPOSITORY}/contents/${PATCH}`);
  const pushed = `# Production only.\n${COMPANY_FILES[PATCH]}`;
  await gitea.call('PUT', `${REPOSITORY}/contents/${PATCH}`, { sha, content: btoa(pushed) });
  await button(dialog, 'Open pull request').click();

  const requests = page.getByRole('region', { name: 'Pull requests' });
  await expect(requests.getByRole('link')).toHaveAttribute('href', `${gitea.url}/platform/clusters/pulls/1`);
  const pull = await gitea.call('GET', `${REPOSITORY}/pulls/1`);
  const edited = {
    [BASE]: COMPANY_FILES[BASE]!.replace('[amd64]', '[amd64, arm64]'),
    [PATCH]: pushed.replace('64', '80'),
  };
  for (const [path, text] of Object.entries(edited))
    expect(await fileOn(gitea, pull.head.ref, path)).toBe(text);
  expect(await gitea.call('GET', `${REPOSITORY}/pulls/1/files`)).toHaveLength(2);
  expect(await (await fetch(pull.html_url)).text()).toMatch(/<td><code[^>]*>spec.limits.cpu<\/code><\/td>/);
  expect((await kube.call('GET', `${POOLS}/checkout`)).spec.limits.cpu).toBe(64);

  // Gitea refuses until it has checked for conflicts.
  await expect(() =>
    gitea.call('POST', `${REPOSITORY}/pulls/1/merge`, { Do: 'squash', delete_branch_after_merge: true }),
  ).toPass();
  await expect(requests).toContainText('It is not live yet.', { timeout: 40_000 });
  const merged = {
    ...FILES,
    [BASE]: await fileOn(gitea, 'main', BASE),
    [PATCH]: await fileOn(gitea, 'main', PATCH),
  };
  await kube.call('PATCH', `${POOLS}/checkout`, { spec: built(merged).spec });
  await expect(requests).toContainText('It is merged, and has arrived.', { timeout: 40_000 });
  expect((await api.call('GET', `resources/${PLACE}/checkout/history`)).items).toMatchObject([
    {
      actor: 'local',
      change: page.url().split('/').at(-1),
      detail: expect.stringContaining('pull request #1'),
    },
  ]);
});

test("one request carries a bulk edit of Flux's and Argo CD's pools, and its closing is noticed", async ({
  gitea,
  api,
}) => {
  const { id } = await api.call('POST', 'changes', {
    title: 'Consolidate sooner',
    delivery: 'pull-request',
    resources: [`${PLACE}/checkout`, `${PLACE}/batch`],
    edits: [{ op: 'set', path: '/spec/disruption/consolidateAfter', value: '10m' }],
  });
  await api.call('POST', `changes/${id}/apply`, {});
  await expect.poll(async () => (await api.call('GET', `changes/${id}`)).state).toBe('in-git');
  const [{ number }, ...others] = await gitea.call('GET', `${REPOSITORY}/pulls?state=open`);
  expect(others).toEqual([]);
  expect(await fileOn(gitea, `fleetform/${id}`, BATCH)).toBe(FILES[BATCH].replace('30m', '10m'));
  expect(await fileOn(gitea, `fleetform/${id}`, BASE)).toContain('consolidateAfter: 10m');

  // What a resumed change relies on, to make no second request.
  const remote = client(gitea)('platform/clusters');
  expect(await remote.find(`fleetform/${id}`, 'main')).toMatchObject({ number, state: 'open' });
  await gitea.call('PATCH', `${REPOSITORY}/pulls/${number}`, { state: 'closed' });
  expect(await remote.find(`fleetform/${id}`, 'main')).toMatchObject({ number, state: 'closed' });
  await expect.poll(async () => (await api.call('GET', `changes/${id}`)).counts).toEqual({ failed: 2 });
});

test('doctor tells a token that may push from one that may only read, and changes nothing', async ({
  gitea,
  kube,
}) => {
  await gitea.createRepository('retired', FILES);
  await gitea.call('PATCH', 'repos/platform/retired', { archived: true });
  const state = () =>
    Promise.all(['git/refs', 'pulls?state=all'].map((path) => gitea.call('GET', `${REPOSITORY}/${path}`)));
  const before = await state();
  const host = (id: string, token: string, ...repositories: object[]) => ({
    id,
    host: 'gitea',
    url: gitea.url,
    token,
    repositories,
  });
  const name = 'platform/clusters';
  await kube.grant('nobody', [
    { apiGroups: ['karpenter.sh'], resources: ['nodepools'], verbs: ['get', 'list'] },
  ]);
  const kubeconfig = kube.kubeconfig('nobody', { token: kube.tokens.admin, as: 'nobody' });

  const [cluster, writer, reader, bare, stranger] = await checkedByDoctor({
    connections: [{ id: 'cluster', provider: 'kubernetes', kubeconfig }],
    git: [
      host(
        'writer',
        gitea.token,
        { name, path: 'flux' },
        { name: 'platform/retired' },
        { name: 'platform/absent' },
        { name, branch: 'absent' },
      ),
      host('reader', gitea.tokenFor('reader', 'read:repository'), { name }),
      host('bare', gitea.token),
      host('stranger', 'f'.repeat(40)),
    ],
  });
  const starting = (...lines: string[]) => lines.map((line) => expect.stringContaining(line));
  expect(writer).toEqual(
    starting(
      'ok Connection',
      'ok repositories[0]: Can be read: 1 file',
      'ok repositories[0]: The token may push',
      'ok repositories[1]: Can be read',
      'warning repositories[1]: The host refuses this token a push',
      'failed repositories[2]: The host has no such repository',
      'failed repositories[3]: It has no such branch',
      'not-checked Pull requests',
    ),
  );
  expect(reader).toEqual(
    starting('ok Connection', 'Can be read', 'refuses this token a push', 'not-checked'),
  );
  expect(bare).toEqual(starting('ok Connection', 'not-checked Repositories'));
  expect(stranger).toEqual(starting('failed Connection: The credentials were refused (401)'));
  expect(cluster).toEqual(
    expect.arrayContaining(
      starting(
        "[list applications.argoproj.io] The files of Argo CD's",
        "[get kustomizations.kustomize.toolkit.fluxcd.io; get gitrepositories.source.toolkit.fluxcd.io] The files of Flux's",
      ),
    ),
  );
  expect(await state()).toEqual(before);
});
