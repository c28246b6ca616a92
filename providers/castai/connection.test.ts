import { expect, test } from 'vitest';
import { loopback } from '../kit/testing/loopback.ts';
import { platformOf } from './cluster.ts';
import { castai } from './index.ts';

async function connected(answer) {
  const server = await loopback(answer);
  const credentials = { apiKey: 'key', organizationId: 'child' };
  const [templates, configurations] = await castai
    .connect({ url: server.url, credentials }, { directory: '.' })
    .kinds();
  return { ...server, templates, configurations };
}

const current = { parent: 'c', id: 'a b', name: 'a b', document: {} };

test('calls carry the key and the organisation, and deleted clusters are left out', async () => {
  const items = [
    { id: 'a', name: 'shop', providerType: 'EKS', region: { name: 'eu-west-1' } },
    { id: 'b', status: 'deleted' },
  ];
  const { templates, received } = await connected(() => ({ items }));
  expect(await templates.parents()).toEqual([
    { id: 'a', name: 'shop', detail: 'EKS, eu-west-1', identifiers: ['castai:a'] },
  ]);
  expect(received[0].headers).toMatchObject({ 'x-api-key': 'key', 'x-castai-organization-id': 'child' });
});

test.each([
  [{ providerType: 'eks', kops: { cloud: 'aws' }, eks: null }, 'kops'],
  [{ providerType: 'SELF_HOSTED_WITH_EC2_NODES' }, 'selfHostedWithEc2Nodes'],
  [{ providerType: 'openshift', openshift: { cloud: 'aws' } }, undefined],
])('the platform of %j is %s', (cluster, platform) => {
  expect(platformOf({ id: 'c', ...cluster })).toBe(platform);
});

test('nodes come from every page', async () => {
  const { templates, received } = await connected(({ url }) =>
    url.includes('page.cursor')
      ? { items: [{ id: 'second' }, { id: 'gone', state: { phase: 'deleted' } }], nextCursor: '' }
      : { items: [{ id: 'first' }], nextCursor: 'a=b' },
  );
  expect((await templates.nodes(current)).items.map(({ name }) => name)).toEqual(['first', 'second']);
  expect(received[1].url).toBe(
    '/v1/kubernetes/external-clusters/c/nodes?nodeTemplateName=a+b&page.limit=500&page.cursor=a%3Db',
  );
});

test('nodes are unavailable, not fewer, when a later page fails', async () => {
  const { configurations } = await connected(({ url }, response) =>
    url.includes('page.cursor')
      ? response.writeHead(403).end()
      : { items: [{ id: 'first' }], nextCursor: 'next' },
  );
  expect(await configurations.nodes(current)).toEqual({
    items: [],
    unavailable: "CAST AI answered 403. The connection's credentials may lack the permission.",
  });
});

test('a form opens without suggestions', async () => {
  const { configurations } = await connected(({ url }, response) =>
    url.endsWith('/c') ? { id: 'c', providerType: 'eks' } : response.writeHead(403).end(),
  );
  expect((await configurations.describe('c')).schema.properties.subnets.items).toEqual({ type: 'string' });
});

test('a create whose answer names nothing has an unknown outcome', async () => {
  const { configurations } = await connected(({ method }) =>
    method === 'GET' ? { id: 'c', items: [] } : 'ok',
  );
  const prepared = await configurations.prepareCreate('c', { name: 'a' }, {});
  await expect(prepared.send()).rejects.toMatchObject({ outcomeUnknown: true });
});

test.each([
  [401, '<html></html>', { failure: 'unauthenticated', message: expect.stringContaining('region') }],
  [403, '{"message":"Forbidden"}', { failure: 'forbidden', message: expect.stringContaining('read-only') }],
  [
    400,
    '{"message":"Forbidden","fieldViolations":[{"field":"credentials","description":""}]}',
    { failure: 'forbidden', message: expect.stringContaining('cloud credentials') },
  ],
  [
    400,
    '{"message":"Bad","fieldViolations":[{"field":"template.constraints.min_cpu"},{"field":"odd","description":"no"}]}',
    {
      issues: [
        { path: '/constraints/minCpu', message: 'Bad' },
        { path: '', message: 'odd: no' },
      ],
    },
  ],
  [500, '', { failure: 'bad-reply', outcomeUnknown: true }],
])('a write answered %i %s is explained', async (status, body, expected) => {
  const { templates } = await connected((_, response) => response.writeHead(status).end(body));
  await expect((await templates.prepareUpdate(current, {}, {})).send()).rejects.toMatchObject(expected);
});

test("settings come from CAST AI's own variables", () => {
  expect(castai.fromEnvironment({ CASTAI_API_URL: 'https://eu.invalid' })).toBeUndefined();
  expect(castai.fromEnvironment({ CASTAI_API_TOKEN: 'key', CASTAI_API_URL: 'https://eu.invalid' })).toEqual({
    url: 'https://eu.invalid',
    credentials: { apiKey: 'key' },
  });
});
