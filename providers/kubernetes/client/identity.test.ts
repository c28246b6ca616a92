import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { loopback } from '../../kit/testing/loopback.ts';
import { openTransport } from './transport.ts';

afterEach(() => vi.useRealTimers());

async function clusterFor(user, cluster = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'kubeconfig-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const { url, received } = await loopback(() => ({}));
  const file = join(directory, 'config');
  const config = {
    'current-context': 'main',
    clusters: [{ name: 'main', cluster: { server: url, 'insecure-skip-tls-verify': true, ...cluster } }],
    users: [
      { name: 'other', user: { token: 'theirs' } },
      { name: 'main', user },
    ],
    contexts: [{ name: 'main', context: { cluster: 'main', user: 'main' } }],
  };
  writeFileSync(file, `# Mine\n${stringify(config)}`, { mode: 0o600 });
  writeFileSync(join(directory, 'ca.crt'), 'authority');
  function open() {
    const transport = openTransport({ kubeconfig: 'config' }, { directory });
    onTestFinished(() => transport.close());
    const call = async () => {
      await (await transport.fetch(url)).text();
      return received.at(-1).headers;
    };
    return { transport, call };
  }
  return { ...open(), open, url, file, directory };
}

test.each([
  [{ token: 'static' }, 'Bearer static'],
  [{ username: 'a', password: 'b' }, 'Basic YTpi'],
  [{ 'client-certificate-data': 'YQ==', 'client-key-data': 'Yg==' }, undefined],
])('%j is used, and the plugin beside it is not run', async (credential, authorization) => {
  const { call } = await clusterFor({ ...credential, exec: { command: './absent' } });
  expect((await call()).authorization).toBe(authorization);
});

test('a plugin that asks is told all of the cluster', async () => {
  const script = 'console.log(JSON.stringify({ status: { token: btoa(process.env.KUBERNETES_EXEC_INFO) } }))';
  const { call, url } = await clusterFor(
    { exec: { command: process.execPath, args: ['-e', script], provideClusterInfo: true } },
    {
      'certificate-authority': 'ca.crt',
      'tls-server-name': 'api.invalid',
      'disable-compression': true,
      extensions: [
        { name: 'other', extension: { a: 1 } },
        { name: 'client.authentication.k8s.io/exec', extension: { audience: 'shop' } },
      ],
    },
  );
  expect(JSON.parse(atob((await call()).authorization.slice('Bearer '.length))).spec.cluster).toEqual({
    server: url,
    'certificate-authority-data': btoa('authority'),
    'tls-server-name': 'api.invalid',
    'insecure-skip-tls-verify': true,
    'disable-compression': true,
    config: { audience: 'shop' },
  });
});

test('every part of an impersonation is sent', async () => {
  const { call } = await clusterFor({
    token: 'a',
    as: 'ada',
    'as-uid': '7',
    'as-groups': ['one', 'two'],
    'as-user-extra': { 'example.com/scopes': ['view', 'edit'] },
  });
  expect(await call()).toMatchObject({
    'impersonate-user': 'ada',
    'impersonate-uid': '7',
    'impersonate-group': 'one, two',
    'impersonate-extra-example.com%2fscopes': 'view, edit',
  });
});

describe('an OIDC user', () => {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const HOUR = 3_600_000;

  /** An issuer that takes each refresh token once. */
  async function signedIn() {
    vi.useFakeTimers({ toFake: ['Date'] });
    const idToken = (seconds) => {
      const iat = Math.floor(Date.now() / 1000);
      return `${part({ alg: 'RS256' })}.${part({ iss: issuer.url, aud: 'kube', sub: 'ada', iat, exp: iat + seconds })}.c2ln`;
    };
    const granted = [];
    const issuer = await loopback(({ method, body }, response) => {
      response.setHeader('Content-Type', 'application/json');
      if (method === 'GET') return { issuer: issuer.url, token_endpoint: `${issuer.url}/token` };
      if (new URLSearchParams(body).get('refresh_token') !== `refresh-${granted.length}`)
        return response.writeHead(400).end('{"error":"invalid_grant"}');
      granted.push(idToken(600));
      return {
        token_type: 'Bearer',
        access_token: 'a',
        id_token: granted.at(-1),
        refresh_token: `refresh-${granted.length}`,
      };
    });
    const config = {
      'idp-issuer-url': issuer.url,
      'client-id': 'kube',
      'id-token': idToken(-1),
      'refresh-token': 'refresh-0',
    };
    return { ...(await clusterFor({ 'auth-provider': { name: 'oidc', config } })), granted };
  }

  test('is refreshed once for all its connections, and the file gets the new tokens and no other change', async () => {
    const { call, open, granted, file, directory, transport } = await signedIn();
    const expected = parse(readFileSync(file, 'utf8'));
    const headers = await Promise.all([call(), open().call()]);
    expect(headers.map(({ authorization }) => authorization)).toEqual(Array(2).fill(`Bearer ${granted[0]}`));
    expect(transport.credentials()).toContain('refresh-1');

    Object.assign(expected.users[1].user['auth-provider'].config, {
      'id-token': granted[0],
      'refresh-token': 'refresh-1',
    });
    expect(parse(readFileSync(file, 'utf8'))).toEqual(expected);
    expect(readFileSync(file, 'utf8')).toContain('# Mine');
    expect([statSync(file).mode & 0o777, readdirSync(directory)]).toEqual([0o600, ['ca.crt', 'config']]);

    vi.advanceTimersByTime(HOUR);
    expect((await call()).authorization).toBe(`Bearer ${granted[1]}`);
  });

  test('keeps its tokens in memory while the file cannot be written', async () => {
    const { call, granted, file } = await signedIn();
    writeFileSync(`${file}.lock`, '');
    await call();
    vi.advanceTimersByTime(120_000);
    await call();
    expect(granted).toHaveLength(1);
    vi.advanceTimersByTime(HOUR);
    expect((await call()).authorization).toBe(`Bearer ${granted[1]}`);
    expect(readFileSync(file, 'utf8')).toContain('refresh-0');
  });

  test('is told when the issuer refuses, and recovers after a new sign-in', async () => {
    const { call, granted, file } = await signedIn();
    const text = readFileSync(file, 'utf8');
    writeFileSync(file, text.replace('refresh-0', 'spent'));
    await expect(call()).rejects.toThrow('did not refresh the OIDC token (invalid_grant)');
    writeFileSync(file, text);
    expect((await call()).authorization).toBe(`Bearer ${granted[0]}`);
  });
});
