import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createNetServer } from 'node:net';
import { join } from 'node:path';
import { sql } from 'kysely';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { isObject, type Json } from '#core/json.ts';
import { loopback } from '#providers/kit/testing/loopback.ts';
import { providers } from '#providers/registry.ts';
import { loadConfig } from '#server/base/config/load.ts';
import { ConfigError } from '#server/base/errors.ts';
import { silentLog } from '#server/base/log.ts';
import { openStore } from '#server/base/store/store.ts';
import { checkedByDoctor, linesOf } from '#server/testing/doctor.ts';
import { freePort, listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { serveSandbox, type ServedSandboxOptions } from '#server/testing/served-sandbox.ts';
import { fileOf, folderOf } from '#server/work/code/testing/commands.ts';
import type { Report } from '#server/work/doctor/report.ts';
import { imitatedHost, TOKEN } from '#server/work/git/testing/imitations.ts';
import { createGateway } from '../gateway.ts';
import { doctor, type DoctorFlags } from './doctor.ts';

beforeEach(() => {
  const proxies = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]);
  for (const name of [...proxies, ...providers.flatMap(({ variables }) => variables)]) vi.stubEnv(name, '');
});

const examine = (config: object, flags: Partial<DoctorFlags> = {}) =>
  doctor({ config: fileOf(config), data: join(folderOf({}), 'data'), format: 'text', timeout: 50, ...flags });

async function served(id: string, around?: ServedSandboxOptions['around']) {
  const { connection, stop } = await serveSandbox(
    providers.find((each) => each.id === id)!,
    { around },
  );
  onTestFinished(stop);
  return connection;
}
const allServed = (around: ServedSandboxOptions['around']) =>
  Promise.all(providers.map(({ id }) => served(id, around)));

const castAt = (url: string) => ({
  id: 'cast',
  provider: 'castai',
  url,
  credentials: { apiKey: 'canary-key' },
});
const verdictOn = async (connection: object, seconds = 50) =>
  (await checkedByDoctor({ connections: [connection] }, { seconds }))[0]!.join('\n');

const kubeconfigOf = (server: string, users: Record<string, object>) => ({
  'current-context': Object.keys(users)[0],
  clusters: [{ name: 'canary-cluster', cluster: { server, 'insecure-skip-tls-verify': true } }],
  users: Object.entries(users).map(([name, user]) => ({ name, user })),
  contexts: Object.keys(users).map((name) => ({ name, context: { cluster: 'canary-cluster', user: name } })),
});

const contentsOf = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
    const stats = statSync(join(folder, name));
    return [name, stats.mtimeMs, stats.isFile() && readFileSync(join(folder, name), 'base64')];
  });

test('reads every kind of every provider and each Git host, and sends nothing that writes', async () => {
  const calls: string[] = [];
  const connections = await allServed((request, imitate) => {
    calls.push(`${request.method} ${new URL(request.url).pathname.split('/').at(-1)}`);
    return imitate();
  });
  const hosts = await Promise.all(
    (['github', 'gitlab', 'gitea'] as const).map((host) =>
      imitatedHost(host, { 'acme/pools': { 'prod/a.yaml': 'a: 1' } }),
    ),
  );
  const git = hosts.map(({ config }) => ({
    ...config,
    repositories: [{ name: 'acme/pools', path: './prod' }],
  }));
  const folder = folderOf({});
  const demo = { id: 'demo', provider: 'kubernetes', sandbox: true };
  const { output, exitCode } = await examine(
    { connections: [...connections, demo], git },
    { format: 'json', data: join(folder, 'data') },
  );

  const { sections, counts }: Report = JSON.parse(output);
  expect([exitCode, counts.failed]).toEqual([0, 0]);
  const compared = sections.map(({ checks }) => checks.filter(({ sampled }) => sampled).length);
  expect(compared.slice(0, 4)).toEqual([
    ...providers.slice(0, 3).map(({ offlineKinds }) => offlineKinds.length),
    9,
  ]);
  for (const section of sections.slice(0, 3)) expect(linesOf(section).at(-1)).toMatch(/^not-checked Writes/);
  expect(linesOf(sections[0]!)).toContain('/limits/memory unknown field (number) ×1');
  for (const section of sections.slice(5, 8))
    expect(linesOf(section).slice(1, 3)).toEqual([
      'ok repositories[0]: Can be read: 1 file under its path.',
      expect.stringMatching(/^(not-checked|warning) repositories/),
    ]);

  expect(new Set(calls.filter((call) => !call.startsWith('GET ')))).toEqual(
    new Set(['POST token', 'POST selfsubjectaccessreviews']),
  );
  expect(new Set(hosts.flatMap(({ received }) => received.map(({ method }) => method)))).toEqual(
    new Set(['GET']),
  );
  expect(contentsOf(folder)).toEqual([]);
});

describe('the report holds no value', () => {
  /** What the adapters need to go on. Whatever of this is an id is looked for as it is. */
  const KEPT = /^(id|oceanId|clusterId|kind|apiVersion|namespace|endpoint|access_token|continue|nextCursor)$/;

  function spoilt(value: Json, spoil: (text: string) => Json, ids: Set<string>, key = ''): Json {
    if (Array.isArray(value)) return value.map((item) => spoilt(item, spoil, ids));
    if (isObject(value)) {
      const entries = Object.entries(value).map(([name, item]) => [name, spoilt(item, spoil, ids, name)]);
      const chosen = /labels|tags|annotations|constraints/i.test(key) && !Array.isArray(value);
      return {
        ...Object.fromEntries(entries),
        'canary.example/key': 'canary-1',
        ...(chosen && key !== 'constraints' && { canary: 7 }),
      };
    }
    if (typeof value !== 'string') return value;
    if (/\d.*\d/.test(value) && value.length > 7) ids.add(value);
    return KEPT.test(key) ? value : spoil(value);
  }

  async function expectNone(config: object, ids = new Set<string>()) {
    const { output } = await examine(config, { format: 'json' });
    expect(output).not.toMatch(/canary|127\.0\.0\.1|\.invalid|sandbox-|fleetform-code/i);
    expect([...ids].filter((id) => output.includes(id))).toEqual([]);
    return output;
  }

  test.each([
    ['text', (text: string) => `${text}-canary`, 'unknown-value'],
    ['keys', (text: string) => ({ canary: text }), 'wrong-type'],
  ])('when every answer has canaries as %s', async (_, spoil, expected) => {
    const ids = new Set<string>();
    const connections = await allServed(async (request, imitate) => {
      const reply = await imitate();
      const isDiscovery = /openapi|\/apis(\/[^/]+\/[^/]+)?$/.test(new URL(request.url).pathname);
      if (isDiscovery || !reply.ok) return reply;
      return Response.json(spoilt(await reply.json(), spoil, ids));
    });
    const config = {
      connections: connections.map((each) => ({
        ...each,
        id: `canary-${each.id}`,
        labels: { canary: 'canary' },
      })),
    };
    expect(await expectNone(config, ids)).toContain(expected);
    expect(ids.size).toBeGreaterThan(50);
  });

  test.each([
    ['every call', /./],
    ['the calls for resources', /fleets|launchSpec|node-templates|nodepools|contents|files/],
    ['the calls for nodes and forms', /nodes|instances|roll|openapi|nodeclaims/i],
  ])('when %s are refused with canaries', async (_, routes) => {
    let turn = 0;
    const said = 'canary at https://canary.example for account canary';
    const refusal = () => {
      const status = [400, 403, 404, 409, 401, 302, 200][turn++ % 7];
      const errors = [{ code: 'CANARY', message: said, field: 'body:canary' }];
      const body = {
        kind: 'Status',
        message: said,
        error: said,
        response: { errors },
        fieldViolations: errors,
      };
      return turn % 5 ? Response.json(body, { status }) : new Response(`<title>${said}</title>`, { status });
    };
    const connections = await allServed(async ({ url }, imitate) =>
      routes.test(url) ? refusal() : imitate(),
    );
    const host = await imitatedHost('gitea', { 'canary/canary': { 'canary/a.yaml': 'canary: 1' } });
    host.faults.now = ({ url }) => (routes.test(url) ? refusal() : undefined);
    const repositories = [
      { name: 'canary/canary', path: 'canary' },
      { name: 'canary/canary', branch: 'canary' },
    ];
    const config = { connections, git: [{ ...host.config, id: 'canary', repositories }] };
    await expectNone(config);
    expect((await examine(config, { details: true })).output).toContain('canary.example');
  });

  test('when the settings are canaries, as text too; and --details still keeps credentials back', async () => {
    const { url } = await loopback(({ headers }, response) =>
      response
        .writeHead(403)
        .end(JSON.stringify({ message: `\u001b[2J${String(headers['x-api-key'])} may not` })),
    );
    const script = "console.error('canary'); process.exit(1)";
    const users = {
      'canary-a': { exec: { command: 'canary-plugin', installHint: 'canary' } },
      'canary-b': { exec: { command: process.execPath, args: ['-e', script] } },
      'canary-c': { tokenFile: 'canary' },
    };
    const config = {
      connections: [
        castAt(`${url}/canary`),
        {
          id: 'canary',
          provider: 'kubernetes',
          kubeconfig: fileOf(kubeconfigOf(url, users)),
          contexts: ['*'],
        },
        { ...(await served('kubernetes')), kinds: ['canaries.canary.example'] },
      ],
      database: `postgres://canary:canary@127.0.0.1:${await freePort()}/canary`,
    };
    await expectNone(config);
    const { output, exitCode } = await examine(config);
    expect(output).not.toMatch(/canar|127/);
    expect(exitCode).toBe(1);
    expect(output).toMatch(
      /connections\[1\], 1 of 3\n.*plugin is not installed[^]*2 of 3\n.*plugin gave no credential[^]*3 of 3\n.*file that does not exist/,
    );
    expect(output).toMatch(/✗ kinds\[0\] +Cannot be listed. The cluster does not serve/);
    expect(output).toMatch(/PostgreSQL · database\n.*connection was refused/);

    const detailed = (await examine(config, { details: true })).output;
    expect(detailed).toContain('canary.canary-b');
    expect(detailed).toContain('may not');
    expect(detailed).not.toContain('canary-key');
    expect(detailed).not.toContain('\u001b');
  });
});

describe('names the cause', () => {
  test.each([
    [401, '', /refused \(401\). Check credentials.apiKey/],
    [403, '{"message":"no access to organization"}', /Wrong organisation/],
    [403, '', /Access is denied \(403\)/],
    [404, '<html>', /Something else answered in its place \(404\)/],
    [301, '', /redirect \(301\)/],
    [429, '', /being limited \(429\)/],
    [503, '', /in trouble \(503\)/],
    [200, '<html>', /a sign-in page may have answered/],
    [
      200,
      '{"items":[{"id":1},{"id":2}]}',
      /list of clusters is not in the form.*\n\/items\/\*\/id number, expected string ×2/,
    ],
    [200, '{"items":[]}', /warning Resources: None were found. Check that the key belongs/],
  ])('of a %i with the body %j', async (status, body, cause) => {
    const { url } = await loopback((_, response) => response.writeHead(status).end(body));
    const verdict = await verdictOn(castAt(url));
    expect(verdict).toMatch(cause);
    expect(verdict.match(/Connection:/g)).toHaveLength(1);
  });

  test('of a wrong account, token or organisation', async () => {
    const spot = await served('spot');
    const using = (more: object) => ({ ...spot, credentials: { ...spot.credentials, ...more } });
    expect(await verdictOn(using({ accountId: 'act-other' }))).toMatch(
      /^failed Connection: Wrong account[^\n]*$/,
    );
    expect(await verdictOn(using({ token: 'old' }))).toMatch(
      /^failed Connection: The credentials were refused/,
    );
    expect(await verdictOn(using({ token: 'two\nlines' }))).toContain('holds a line break');
    const fleet = await served('cloudfleet');
    const { url: tokenUrl } = await loopback((_, response) =>
      response.writeHead(404).end('{"error":"Realm does not exist"}'),
    );
    expect(await verdictOn({ ...fleet, tokenUrl })).toContain('Wrong organisation');
  });

  test('of a kubeconfig with a plain HTTP server', async () => {
    const kubeconfig = kubeconfigOf(`http://127.0.0.1:${await freePort()}`, {
      me: { token: 'canary-token' },
    });
    kubeconfig.clusters[0].cluster['insecure-skip-tls-verify'] = false;
    const verdict = await verdictOn({ id: 'plain', provider: 'kubernetes', kubeconfig: fileOf(kubeconfig) });
    expect(verdict).toMatch(/^failed .*insecure-skip-tls-verify/);
  });

  test('of a file without connections', async () => {
    expect((await checkedByDoctor({})).flat()).toContainEqual(
      expect.stringMatching(/^warning Connections: There are none/),
    );
  });

  test('of a closed port, of TLS to a plain one, and of a name that DNS lacks', async () => {
    const { url } = await loopback(() => ({}));
    expect(await verdictOn(castAt(`http://127.0.0.1:${await freePort()}`))).toMatch(
      /Connection: The connection was refused/,
    );
    expect(await verdictOn(castAt(url.replace('http', 'https')))).toContain(
      'TLS failed: the server does not speak it',
    );
    const cause = Object.assign(new Error('getaddrinfo'), { code: 'ENOTFOUND', hostname: 'cast.invalid' });
    vi.stubGlobal('fetch', () => Promise.reject(new TypeError('fetch failed', { cause })));
    expect(await verdictOn(castAt('https://cast.invalid'))).toMatch(/Connection: DNS does not know/);
  });

  test('of a proxy that refuses, or is down', async () => {
    const proxy = createServer().on('connect', (_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
    vi.stubEnv('HTTPS_PROXY', `http://127.0.0.1:${await listenOnLoopback(proxy)}`);
    expect(await verdictOn(castAt('https://behind-proxy.invalid'))).toContain(
      'The proxy would not connect to it (403)',
    );
    proxy.on('request', (_, response) => response.writeHead(407).end());
    vi.stubEnv('HTTP_PROXY', process.env.HTTPS_PROXY);
    expect(await verdictOn(castAt('http://behind-proxy.invalid'))).toContain('The proxy wants credentials');
    await stopServer(proxy);
    expect(await verdictOn(castAt('https://behind-proxy.invalid'))).toContain('The proxy cannot be reached');
  });

  test('of nodes that cannot be read, and keeps the lists that can', async () => {
    let lists = 0;
    const connection = await served('castai', async ({ url }, imitate) =>
      /\/nodes\?/.test(url) || (url.endsWith('/policies') && lists++ === 0)
        ? new Response('', { status: 403 })
        : imitate(),
    );
    const verdict = await verdictOn({ ...connection, readOnly: true });
    expect(verdict).toMatch(/warning Nodes: .* will show no nodes and no cost. Access is denied \(403\)/);
    expect(verdict).toMatch(/ok Autoscalers: 3 read.*\nfailed Autoscalers: 1 of 4 lists failed/);
    expect(verdict).not.toContain('Writes');
  });
});

test('a permission that the cluster will not speak of is not called granted', async () => {
  const connection = await served('kubernetes', async ({ method }, imitate) =>
    method === 'POST' ? new Response('', { status: 403 }) : imitate(),
  );
  const verdict = await verdictOn(connection);
  expect(verdict).toMatch(/not-checked Permissions: .* (\d+) of \1 got no answer/);
  expect(verdict).not.toContain('granted');
});

test.each([
  ['github', '/api/v3/meta', { verifiable_password_authentication: false }, 'x-access-token'],
  ['gitlab', '/api/v4/projects?', [], 'oauth2'],
] as const)('asks %s about the token, and about a push as Git does', async (name, route, greeting, user) => {
  const host = await imitatedHost(name, { 'acme/pools': { 'a.tf': '' } });
  const advertisement = { headers: { 'Content-Type': 'application/x-git-receive-pack-advertisement' } };
  host.faults.now = ({ url, headers }) => {
    if (url.startsWith(route)) return Response.json(greeting);
    if (url !== '/acme/pools.git/info/refs?service=git-receive-pack') return undefined;
    return new Response(
      '',
      headers.authorization === `Basic ${btoa(`${user}:${TOKEN}`)}` ? advertisement : {},
    );
  };
  const repositories = [{ name: 'acme/pools' }, { name: 'acme/pools', path: 'a' }];
  const [listed, bare] = await checkedByDoctor({
    git: [
      { ...host.config, repositories },
      { ...host.config, id: 'bare' },
    ],
  });
  expect(listed).toContain('ok repositories[0]: The token may push.');
  expect(listed).toContainEqual(expect.stringMatching(/^warning repositories\[1\]: .* Check path/));
  expect(bare![0]).toMatch(/^ok Connection/);
});

test("leaves a kubeconfig's refresh token unspent", async () => {
  const issuer = await loopback(() => ({}));
  const config = {
    'idp-issuer-url': issuer.url,
    'client-id': 'id',
    'id-token': 'old',
    'refresh-token': 'once',
  };
  const kubeconfig = fileOf(kubeconfigOf(issuer.url, { me: { 'auth-provider': { name: 'oidc', config } } }));
  expect(await verdictOn({ id: 'k', provider: 'kubernetes', kubeconfig })).toContain(
    'Run any kubectl command',
  );
  expect(issuer.received).toEqual([]);
});

test('reads SQLite in place, whatever its state, and leaves every byte', async () => {
  const dataDirectory = folderOf({});
  async function verdict() {
    const before = contentsOf(dataDirectory);
    const [lines] = await checkedByDoctor({}, { dataDirectory });
    expect(contentsOf(dataDirectory)).toEqual(before);
    return lines!.at(-1);
  }
  expect(await verdict()).toContain('None yet');
  const store = await openStore({ source: 'test', dataDirectory, log: silentLog() });
  expect(await verdict()).toMatch(/^not-checked Tables/);
  await sql`pragma wal_checkpoint(truncate)`.execute(store.database);
  const file = readFileSync(join(dataDirectory, 'fleetform.db'));
  await store.close();

  // A copy, since libsql lets go of a file only when it is collected.
  const copy = folderOf({ 'a b#?/fleetform.db': '' });
  const stored = join(copy, 'a b#?/fleetform.db');
  for (const [content, said] of [
    [file, 'ok Tables: Up to date.'],
    ['not a database'.repeat(99), 'cannot be read as a database'],
  ] as const) {
    writeFileSync(stored, content);
    const before = contentsOf(copy);
    expect((await checkedByDoctor({}, { dataDirectory: join(stored, '..') })).join()).toContain(said);
    expect(contentsOf(copy)).toEqual(before);
  }
  expect((await checkedByDoctor({}, { dataDirectory: join(stored, 'data') })).join()).toMatch(
    /^failed Data folder/,
  );
});

test('takes --from-env, and fails on a warning only with --strict', async () => {
  const { url } = await loopback(() => ({ items: [] }));
  vi.stubEnv('CASTAI_API_TOKEN', 'key').stubEnv('CASTAI_API_URL', url);
  const flags = { config: undefined, fromEnv: true };
  expect(await examine({}, flags)).toEqual({
    exitCode: 0,
    output: expect.stringContaining('CAST AI · environment'),
  });
  expect((await examine({}, { ...flags, strict: true })).exitCode).toBe(1);
  await expect(examine({}, { config: undefined })).rejects.toMatchObject({ exitCode: 2 });
});

test('prints a finding once for all the contexts that share it', async () => {
  const users = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`c${index}`, { token: 't' }]));
  const { url } = await loopback((_, response) => response.writeHead(401).end());
  const kubeconfig = fileOf(kubeconfigOf(url, users));
  const { output } = await examine({
    connections: [{ id: 'k', provider: 'kubernetes', kubeconfig, contexts: ['*'] }],
  });
  expect(output.match(/were refused/g)).toHaveLength(1);
  expect(output).toContain('Kubernetes · connections[0], 1–12 of 12\n');
  expect(output).toContain('12 failed, 2 passed.');
});

test.each([
  'connections: [',
  'connections: [{ id: a, provider: spott }]',
  'connections: [{ id: a, provider: kubernetes, kubeconfig: absent }]',
  'database: ${FLEETFORM_UNSET}',
])('refuses %j in the words of serve', async (text) => {
  const config = fileOf(text);
  const start = async () =>
    createGateway({ config: loadConfig(config), dataDirectory: folderOf({}), log: {} });
  const refusal = await start().catch((error) => error);
  expect(refusal).toBeInstanceOf(ConfigError);
  await expect(examine({}, { config })).rejects.toThrow(refusal.message);
});

test('the command ends at its deadline whatever hangs, and reports the rest', async () => {
  const { url } = await loopback(() => undefined);
  const silent = createNetServer(() => {}).unref();
  onTestFinished(() => void silent.close());
  const config = fileOf({
    connections: [castAt(url), { id: 'k', provider: 'kubernetes', url, credentials: { token: 't' } }],
    git: [{ id: 'g', host: 'gitea', url, token: 't', repositories: [{ name: 'a/b' }] }],
    database: `postgres://a@127.0.0.1:${await listenOnLoopback(silent)}/a`,
  });
  const command = ['--import', 'tsx', 'server/cli/main.ts', 'doctor', '--config', config, '--timeout', '1'];
  // CAST AI's calls wait for a minute, so a process that waited for them would be killed.
  const { code, stdout } = await new Promise<{ code: unknown; stdout: string }>((resolve) =>
    execFile(process.execPath, command, { timeout: 55_000 }, (error, stdout) =>
      resolve({ code: error?.code, stdout }),
    ),
  );
  expect(code).toBe(1);
  expect(stdout).toContain('no answer came in the 1 s');
  expect(stdout).toContain('4 failed, 1 passed.');
});
