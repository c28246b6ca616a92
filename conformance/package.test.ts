import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { folderForTest } from '#server/testing/gateway.ts';

const root = resolve(import.meta.dirname, '..');
const INSTALL_MS = 15 * 60_000;
const npm = (cwd: string, ...words: string[]) => promisify(execFile)('npm', words, { cwd });

async function install(source: string): Promise<string> {
  const folder = folderForTest();
  writeFileSync(join(folder, 'package.json'), '{}');
  await npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  return folder;
}

async function expectToServeTheSandbox(folder: string) {
  // In a process group of its own, so that the gateway ends together with npx.
  const child = spawn('npx', ['--no', 'fleetform', 'serve', '--port', '0'], {
    cwd: folder,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid!, 'SIGTERM');
    await closed;
  });
  const url = await new Promise<string>((found, failed) => {
    createInterface(child.stdout).on('line', (line) => JSON.parse(line).url && found(JSON.parse(line).url));
    void closed.then(() => failed(new Error('The gateway stopped at start-up.')));
  });

  const page = await (await fetch(`${url}/resources`)).text();
  const script = /<script[^>]* src="([^"]+)"/.exec(page)![1]!;
  for (const file of [script, 'embed.js']) {
    expect((await fetch(new URL(file, url))).headers.get('Content-Type')).toContain('javascript');
  }
  const filled = async () => {
    const { items } = await (await fetch(`${url}/api/v1/connections`)).json();
    return items.filter(({ kinds }) => kinds.some(({ counts }) => counts.ready > 0)).map(({ id }) => id);
  };
  const connections = ['cloudfleet', 'spot', 'castai', 'kubernetes', 'shop-staging'];
  await expect.poll(filled, { timeout: 30_000 }).toEqual(connections);

  // Files are read by a second program in the package.
  const imported = await fetch(`${url}/api/v1/code/import`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ text: 'id: general\nscalingProfile: aggressive' }),
  });
  expect(await imported.json()).toMatchObject({ items: [{ name: 'general' }] });
}

test(
  'the packed package serves the sandbox from an empty folder, without build tools',
  { timeout: INSTALL_MS },
  async () => {
    const destination = folderForTest();
    const { stdout } = await npm(root, 'pack', '--silent', '--pack-destination', destination);
    const folder = await install(join(destination, stdout.trim().split('\n').at(-1)!));
    const buildOnly = ['vite', 'tsx', 'react', '@mantine/core', 'vitest', '@playwright/test'];
    expect(buildOnly.filter((name) => existsSync(join(folder, 'node_modules', name)))).toEqual([]);

    const installed = join(folder, 'node_modules/fleetform');
    const { exports } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
    for (const file of Object.values<string>(exports['./react']))
      expect(existsSync(join(installed, file))).toBe(true);
    await expectToServeTheSandbox(folder);
  },
);

test('so does the last commit, installed from a git URL', { timeout: INSTALL_MS }, async () => {
  const { stdout: commit } = await promisify(execFile)('git', ['rev-parse', 'HEAD'], { cwd: root });
  await expectToServeTheSandbox(await install(`git+${pathToFileURL(root).href}#${commit.trim()}`));
});
