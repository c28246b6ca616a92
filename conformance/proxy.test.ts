import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { memoryStore, sandboxFetch } from '#providers/kit/imitation.ts';
import { kubernetes } from '#providers/kubernetes/index.ts';
import { providers } from '#providers/registry.ts';
import { spot } from '#providers/spot/index.ts';
import { listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { apiAt } from '../e2e/support/api.ts';
import { executable, startGateway } from '../e2e/support/gateway.ts';
import { createAuthority } from './kube/pki.ts';

// Every host here ends in .invalid, so only this test's proxy knows the way to it.
const CLUSTER = kubernetes.sandbox.settings;
const ISSUER = 'https://issuer.sandbox.invalid';

async function startProxy() {
  const directory = mkdtempSync(join(tmpdir(), 'proxy-'));
  const authority = createAuthority(directory);
  const { certificateFile, keyFile } = authority.issue(
    'any',
    '/CN=any',
    'subjectAltName=DNS:*.sandbox.invalid,DNS:*.cloudfleet.invalid,DNS:*.castai.invalid',
  );
  const imitations = providers.map(({ sandbox }) => sandboxFetch(sandbox, memoryStore(sandbox)));

  async function answer(request, response) {
    const {
      host,
      authorization = '',
      'x-api-key': key = '',
      accept = '',
      'content-type': type = '',
    } = request.headers;
    const url = new URL(request.url.replace(/^http:/, 'https:'), `https://${host}`);
    if (url.origin === ISSUER) {
      const metadata = { issuer: ISSUER, authorization_endpoint: `${ISSUER}/authorize` };
      return response.setHeader('Content-Type', 'application/json').end(JSON.stringify(metadata));
    }
    if (url.searchParams.has('watch')) return response.writeHead(403).end();
    const headers = { authorization, 'x-api-key': key, accept, 'content-type': type };
    const init = { method: request.method, headers, body: (await text(request)) || undefined };
    const index = providers.findIndex(({ sandbox }) => JSON.stringify(sandbox.settings).includes(url.origin));
    const reply = (await imitations[index]?.(url, init)) ?? new Response('', { status: 404 });
    return response.writeHead(reply.status).end(await reply.text());
  }
  const origin = createTlsServer({ cert: readFileSync(certificateFile), key: readFileSync(keyFile) }, answer);
  const originPort = await listenOnLoopback(origin);

  const asked = new Set<string>();
  const admits = ({ headers }) => headers['proxy-authorization'] === `Basic ${btoa('ada:p@ss')}`;
  const proxy = createServer((request, response) => {
    asked.add(new URL(request.url).origin);
    return admits(request) ? answer(request, response) : response.writeHead(407).end();
  });
  proxy.on('connect', (request, client: Socket) => {
    asked.add(request.url);
    client.on('error', () => client.destroy());
    if (!admits(request)) return void client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    const tunnel = connect(originPort, '127.0.0.1').on('error', () => client.destroy());
    client
      .on('close', () => tunnel.destroy())
      .pipe(tunnel)
      .pipe(client);
  });
  const address = `127.0.0.1:${await listenOnLoopback(proxy)}`;
  onTestFinished(async () => {
    await stopServer(origin);
    await stopServer(proxy);
    rmSync(directory, { recursive: true });
  });

  const url = `http://ada:p%40ss@${address}`;
  function kubeconfig(cluster = {}) {
    const file = join(directory, 'kubeconfig');
    const config = {
      'current-context': 'a',
      clusters: [
        { name: 'a', cluster: { server: CLUSTER.url, 'certificate-authority': authority.file, ...cluster } },
      ],
      users: [{ name: 'a', user: CLUSTER.credentials }],
      contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
    };
    writeFileSync(file, JSON.stringify(config));
    return { id: 'kubeconfig', provider: 'kubernetes', kubeconfig: file };
  }
  const env = {
    HTTPS_PROXY: url,
    HTTP_PROXY: url,
    NO_PROXY: '',
    no_proxy: '',
    NODE_EXTRA_CA_CERTS: authority.file,
  };
  return { url, address, asked, env, kubeconfig, directory };
}

const connectionOf = ({ id, sandbox }) => ({ id, provider: id, ...sandbox.settings });

async function healthOf(connections, env) {
  const gateway = await startGateway({ config: { connections }, env });
  onTestFinished(() => gateway.stop());
  const api = apiAt(gateway.url);
  const health = async () => (await api.call('GET', 'connections')).items.map((item) => item.health);
  await expect
    .poll(async () => (await health()).some(({ state }) => state === 'loading'), { timeout: 40_000 })
    .toBe(false);
  const count = async (connection) => (await api.call('GET', `resources?connection=${connection}`)).total;
  const expectResourcesOf = (id) =>
    expect.poll(() => count(id), { timeout: 40_000, message: id }).toBeGreaterThan(0);
  return { health: await health(), expectResourcesOf, api, log: gateway.log };
}

test('every provider is read and written through the proxy, and loopback is not', async () => {
  const proxy = await startProxy();
  const near = await serveSandbox(spot);
  onTestFinished(() => near.stop());
  const plain = {
    ...connectionOf(spot),
    id: 'plain',
    url: spot.sandbox.settings.url.replace('https', 'http'),
  };
  const connections = [
    ...providers.map(connectionOf),
    proxy.kubeconfig(),
    plain,
    { ...near.connection, id: 'near' },
  ];
  const { expectResourcesOf, api } = await healthOf(connections, proxy.env);
  for (const { id } of connections) await expectResourcesOf(id);
  expect([...proxy.asked].filter((host) => !host.includes('.invalid'))).toEqual([]);
  expect(proxy.asked).toContain('http://spot.sandbox.invalid');

  const saved = await api.update(await api.find('fleet', 'general'), (fleet) => ({
    ...fleet,
    limits: { cpu: 77 },
  }));
  expect(saved.document.limits).toEqual({ cpu: 77 });
});

test("a kubeconfig's proxy-url comes before the variables", async () => {
  const [own, other] = [await startProxy(), await startProxy()];
  const { expectResourcesOf } = await healthOf([own.kubeconfig({ 'proxy-url': own.url })], {
    ...other.env,
    NO_PROXY: '*',
  });
  await expectResourcesOf('kubeconfig');
  expect(other.asked.size).toBe(0);
});

test('a proxy that refuses is named as the cause, without its password', async () => {
  const proxy = await startProxy();
  const env = { ...proxy.env, HTTPS_PROXY: `http://ada:hunter2@${proxy.address}` };
  const { health, log } = await healthOf([connectionOf(spot), proxy.kubeconfig()], env);
  expect(health.map((entry) => JSON.stringify(entry))).toEqual(
    Array(2).fill(expect.stringContaining('the proxy answered 407')),
  );
  expect(JSON.stringify(health) + log()).not.toContain('hunter2');
});

test('the sign-in service is reached through the proxy', async () => {
  const proxy = await startProxy();
  const auth = {
    mode: 'oidc',
    oidc: { issuer: ISSUER, clientId: 'a', grants: [{ group: 'a', role: 'viewer' }] },
  };
  const connections = [{ id: 'demo', provider: 'spot', sandbox: true }];
  const gateway = await startGateway({
    config: { connections, auth, publicUrl: 'http://127.0.0.1' },
    env: proxy.env,
  });
  onTestFinished(() => gateway.stop());
  const reply = await fetch(`${gateway.url}/auth/sign-in`, { redirect: 'manual' });
  expect(reply.headers.get('Location')).toContain(`${ISSUER}/authorize`);
});

test('price feeds are asked for through the proxy', async () => {
  const { directory, env } = await startProxy();
  const feeds = {
    hetznerTypes: 'https://feeds.sandbox.invalid/a',
    hetznerPricing: 'https://feeds.sandbox.invalid/b',
  };
  writeFileSync(join(directory, 'config'), JSON.stringify({ catalog: { feeds } }));
  const flags = ['--cloud', 'hetzner', '--config', join(directory, 'config'), '--data', directory];
  const said = await new Promise((resolve) => {
    execFile(process.execPath, [executable, 'catalog', 'update', ...flags], { env }, (_, out, error) =>
      resolve(out + error),
    );
  });
  expect(said).toMatch(/feeds\.sandbox\.invalid\/. answered 404/);
});
