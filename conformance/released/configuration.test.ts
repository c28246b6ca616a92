import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { startGateway } from '../../e2e/support/gateway.ts';
import { startPostgres } from '../postgres.ts';
import { folderOf, node, released, today } from './builds.ts';
import { clientOf } from './client.ts';
import { SECRET } from './inputs.ts';

/** No command prints the keys, so this asks the release's own schemas. It runs in the release's folder. */
const PRINT_SCHEMAS = `
  import { z } from 'zod';
  import { configFile } from './server/config/schema.ts';
  import { providers } from './providers/registry.ts';
  const schemas = [['', configFile], ...providers.map(({ id, settings }) => [id, settings])];
  console.log(JSON.stringify(schemas.map(([id, schema]) => [id, z.toJSONSchema(schema, { io: 'input' })])));`;

const keysOf = (schema, path: string): string[] =>
  Object.entries((schema.items ?? schema).properties ?? {}).flatMap(([key, child]) => [
    `${path}.${key}`,
    ...keysOf(child, `${path}.${key}`),
  ]);

const keysIn = (value, path: string): string[] =>
  [value]
    .flat()
    .flatMap((item) =>
      typeof item === 'object'
        ? Object.entries(item).flatMap(([key, child]) => [
            `${path}.${key}`,
            ...keysIn(child, `${path}.${key}`),
          ])
        : [],
    );

const everyKey = (url: string, database: string, kubeconfig: string) => ({
  connections: [
    { id: 'demo', provider: 'spot', sandbox: true, readOnly: true },
    {
      id: 'fleets',
      provider: 'cloudfleet',
      url,
      tokenUrl: url,
      credentials: { organizationId: 'org', tokenId: 'id', tokenSecret: '${TOKEN}' },
    },
    { id: 'ocean', provider: 'spot', url, credentials: { token: '${TOKEN}', accountId: 'act-1' } },
    { id: 'cast', provider: 'castai', url, credentials: { apiKey: '${TOKEN}', organizationId: 'org' } },
    {
      id: 'direct',
      provider: 'kubernetes',
      url,
      credentials: { token: '${TOKEN}' },
      namespaces: ['a'],
      kinds: ['widgets.example.com'],
    },
    { id: 'file', provider: 'kubernetes', kubeconfig, context: 'test' },
  ],
  auth: {
    mode: 'local',
    secret: SECRET,
    keys: [{ id: 'portal', secret: `${SECRET}-2`, maxRole: 'editor', scopes: ['demo'] }],
    oidc: {
      issuer: url,
      clientId: 'fleetform',
      clientSecret: '${TOKEN}',
      groupsClaim: 'teams',
      requestScopes: ['openid'],
      grants: [{ group: 'platform', role: 'editor', scopes: ['demo/aks-vng'] }],
      sessionHours: 1,
    },
  },
  publicUrl: `${url}/fleets`,
  embed: { origins: [url] },
  database,
  catalog: { hetznerToken: '${TOKEN}', feeds: { hetznerTypes: url } },
  history: { retentionDays: 30 },
  limits: { requestsPerSecond: 50 },
});

/** It excludes the other ways to reach a cluster, and works only in a pod. */
const IN_CLUSTER = { id: 'own', provider: 'kubernetes', inCluster: true };

test('the configurations below hold every key of the release', async () => {
  const { stdout, stderr } = await node(
    ['--import', 'tsx', '--input-type=module', '--eval', PRINT_SCHEMAS],
    released.folder,
  );
  expect(stdout, stderr).not.toBe('');
  const promised = JSON.parse(stdout).flatMap(([id, schema]) => keysOf(schema, id));
  const config = everyKey('', '', '');
  const used = [
    ...keysIn(config, ''),
    ...[...config.connections, IN_CLUSTER].flatMap((each) => keysIn(each, each.provider)),
  ];
  expect(promised).toEqual(expect.arrayContaining(['.auth.oidc.grants.role', 'spot.credentials.token']));
  expect(promised.filter((key) => !used.includes(key))).toEqual([]);
});

test('a configuration with every key starts both builds', async () => {
  const nothing = createServer((_, response) => response.writeHead(404).end());
  const url = `http://127.0.0.1:${await listenOnLoopback(nothing)}`;
  onTestFinished(() => stopServer(nothing));
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster: { server: url, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'test', user: { token: 'a-made-up-token' } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
  };
  const config = everyKey(url, postgres.url, join(folderOf({ kubeconfig }), 'kubeconfig'));

  for (const { program } of [released, today]) {
    const gateway = await startGateway({ config, program, env: { TOKEN: 'a-made-up-token' } });
    onTestFinished(() => gateway.stop());
    const { items } = await clientOf(gateway.url).ok('GET', '/fleets/api/v1/connections');
    expect(items).toMatchObject(
      config.connections.map(({ id, provider, readOnly = false, sandbox = false }) => ({
        id,
        provider,
        readOnly,
        sandbox,
      })),
    );
    await gateway.halt();
  }
});

test('inCluster is taken, and outside a pod asks for what a pod has', async () => {
  const folder = folderOf({ 'config.json': { connections: [IN_CLUSTER] } });
  for (const { run } of [released, today]) {
    const result = await run(['serve', '--port', '0', '--config', 'config.json'], folder);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('KUBERNETES_SERVICE_HOST') });
  }
});
