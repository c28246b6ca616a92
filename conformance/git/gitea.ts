import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '#server/testing/ports.ts';
import { programAt } from './programs.ts';

export type Gitea = Awaited<ReturnType<typeof startGitea>>;

/** Starts an empty Gitea on loopback, from $GITEA_ENV/bin, with the one user `platform`. */
export async function startGitea() {
  const program = programAt('GITEA_ENV', 'gitea');
  const folder = mkdtempSync(join(tmpdir(), 'fleetform-gitea-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = ['--config', join(folder, 'app.ini')] as const;
  writeFileSync(
    settings[1],
    `WORK_PATH = ${folder}
RUN_USER = ${userInfo().username}
; It is thrown away, and CI runs as root.
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${join(folder, 'gitea.db')}
[security]
INSTALL_LOCK = true
[api]
; So that a small repository takes several pages.
DEFAULT_GIT_TREES_PER_PAGE = 4
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
`,
  );
  const run = (command: string) =>
    execFileSync(program, [...settings, ...command.split(' ')], { encoding: 'utf8' });
  run('migrate');
  run(
    'admin user create --username platform --email platform@example.test --random-password --must-change-password=false',
  );
  const tokenFor = (name: string, scopes: string) =>
    run(`admin user generate-access-token --username platform --token-name ${name} --scopes ${scopes} --raw`)
      .trim()
      .split('\n')
      .at(-1)!;
  const [ownToken, token] = [tokenFor('test', 'all'), tokenFor('gateway', 'write:repository')];

  const child = spawn(program, [...settings, 'web'], { stdio: 'ignore' });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  async function stop() {
    kill();
    await exited;
    process.off('exit', kill);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async function call(method: string, path: string, body?: object) {
    const headers = { Authorization: `token ${ownToken}`, 'Content-Type': 'application/json' };
    const response = await fetch(`${url}/api/v1/${path}`, {
      method,
      headers,
      ...(body && { body: JSON.stringify(body) }),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return path.includes('/raw/') || text === '' ? text : JSON.parse(text);
  }

  for (
    const deadline = Date.now() + 100_000;
    !(await call('GET', 'version').catch(() => false));
    await sleep(200)
  ) {
    if (Date.now() < deadline && child.exitCode === null) continue;
    await stop();
    throw new Error('Gitea did not start.');
  }

  async function createRepository(name: string, contents: Record<string, string>) {
    await call('POST', 'user/repos', { name, auto_init: true, default_branch: 'main' });
    const files = Object.entries(contents).map(([path, text]) => ({
      operation: 'create',
      path,
      content: Buffer.from(text).toString('base64'),
    }));
    await call('POST', `repos/platform/${name}/contents`, { files });
  }
  /** `token` has only the scope that the manual asks for. */
  return { url, token, tokenFor, call, createRepository, stop };
}
