import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { kubernetes } from '../index.ts';
import { inClusterContext, readContext } from './kubeconfig.ts';

let directory: string;
beforeEach(() => void (directory = mkdtempSync(join(tmpdir(), 'kubeconfig-'))));
afterEach(() => rmSync(directory, { recursive: true }));

function write(file: string, server: string, user: object, name = 'main') {
  const config = {
    'current-context': name,
    clusters: [{ name, cluster: { server, 'insecure-skip-tls-verify': true } }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  };
  writeFileSync(join(directory, file), JSON.stringify(config));
}

describe('settings', () => {
  it.each([
    {},
    { inCluster: false },
    { kubeconfig: 'a', inCluster: true },
    { url: 'https://a.invalid' },
    { kubeconfig: 'a', kinds: ['secrets'] },
  ])('refuses %j', (settings) => expect(kubernetes.settings.safeParse(settings).success).toBe(false));

  it('takes nothing from an environment without KUBECONFIG', () => {
    expect(kubernetes.fromEnvironment({ HOME: directory })).toBeUndefined();
  });
});

describe('a kubeconfig', () => {
  it('merges a list of files, the first winning, each with its own folder', () => {
    mkdirSync(join(directory, 'sub'));
    write('a', 'https://a.invalid', {});
    write('b', 'https://shadowed.invalid', {});
    write('sub/c', 'https://c.invalid', { tokenFile: 'token', exec: { command: './plugin' } }, 'other');
    const paths = ['missing', 'a', 'b', 'sub/c'].join(delimiter);
    expect(readContext(paths, directory).server).toBe('https://a.invalid');
    expect(readContext(paths, directory, 'other').user).toEqual({
      tokenFile: join(directory, 'sub/token'),
      exec: { command: join(directory, 'sub/plugin') },
    });
  });

  it('names what is wrong, and never assumes a server', () => {
    expect(() => readContext('absent', directory)).toThrow('does not exist');
    writeFileSync(join(directory, 'empty'), '');
    expect(() => readContext('empty', directory)).toThrow('has no current context');
    write('a', '', {});
    expect(() => readContext('a', directory)).toThrow('needs a server address');
    expect(() => readContext('a', directory, 'prod')).toThrow('no context named "prod". It has: main.');
  });

  it('may be UTF-16, as PowerShell writes it', () => {
    write('a', 'https://a.invalid', {});
    const path = join(directory, 'a');
    writeFileSync(path, `\ufeff${readFileSync(path, 'utf8')}`, 'utf16le');
    expect(readContext('a', directory).server).toBe('https://a.invalid');
  });

  it('does not quote a broken line, which may hold a token', () => {
    writeFileSync(join(directory, 'broken'), 'users:\n  token: "hunter2\n');
    expect(() => readContext('broken', directory)).toThrow(/is not valid YAML \(line \d\)\.$/);
  });

  it("is replaced in a pod by the pod's service account", () => {
    const environment = { KUBERNETES_SERVICE_HOST: '::1', KUBERNETES_SERVICE_PORT: '6443' };
    expect(() => inClusterContext({}, directory)).toThrow('KUBERNETES_SERVICE_HOST');
    expect(() => inClusterContext(environment, directory)).toThrow('not mounted');
    writeFileSync(join(directory, 'token'), 'x');
    expect(inClusterContext(environment, directory).server).toBe('https://[::1]:6443');
  });
});

describe('a connection', () => {
  async function serve(body = '{"groups":[]}') {
    const seen = { authorizations: [], connections: 0 };
    const server = createServer((request, response) => {
      seen.authorizations.push(request.headers.authorization);
      response.writeHead(request.headers.authorization === 'Bearer old' ? 401 : 200).end(body);
    });
    server.on('connection', () => (seen.connections += 1));
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    return { seen, server, url: `http://127.0.0.1:${server.address().port}` };
  }
  const connect = () => kubernetes.connect({ kubeconfig: 'config' }, { directory });
  const plugin = (script: string) => ({ exec: { command: process.execPath, args: ['-e', script] } });

  it('takes up a replaced token without a restart', async () => {
    const { url } = await serve();
    write('config', url, { token: 'old' });
    const connection = connect();
    await expect(connection.kinds()).rejects.toThrow('probably expired');
    write('config', url, { token: 'new' });
    expect(await connection.kinds()).toEqual([]);
    expect(connection.credentials()).toContain('new');
    connection.close();
  });

  it('stays with its context when the current one is switched', async () => {
    const { url, seen } = await serve();
    write('config', url, { token: 'mine' });
    const connection = connect();
    write('config', url, { token: 'theirs' }, 'other');
    await expect(connection.kinds()).rejects.toThrow('no context named "main"');
    expect(seen.authorizations).toEqual([]);
  });

  it('keeps its socket open', async () => {
    const { url, seen } = await serve('{}');
    write('config', url, { token: 'a' });
    const connection = connect();
    for (const _ of [1, 2, 3])
      await expect(connection.kinds()).rejects.toThrow('does not answer as a Kubernetes API server');
    expect(seen).toMatchObject({ authorizations: { length: 3 }, connections: 1 });
    connection.close();
  });

  it('names an unreachable cluster', async () => {
    const { url, server } = await serve();
    server.on('connection', (socket) => socket.destroy());
    write('config', url, { token: 'a' });
    await expect(connect().kinds()).rejects.toMatchObject({
      failure: 'unreachable',
      message: expect.stringContaining(new URL(url).host),
    });
  });

  it.each([
    [plugin('console.error("SSO session expired"); process.exit(3)'), 'failed (3): SSO session expired.'],
    [plugin('console.log("hunter2")'), 'printed no token or certificate.'],
    [plugin('process.stdin.on("end", () => process.exit(1)).resume()'), 'failed (1).'],
    [{ exec: { command: './absent', installHint: 'Install the CLI' } }, 'is not installed: Install the CLI.'],
  ])('says why the plugin %j gave nothing', async (user, reason) => {
    write('config', (await serve()).url, user);
    await expect(connect().kinds()).rejects.toMatchObject({
      failure: 'unauthenticated',
      message: expect.stringContaining(reason),
    });
  });
});
