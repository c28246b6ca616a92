import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLOUDS } from '#core/machines/catalog.ts';
import { folderReader } from '#providers/catalog/feeds/folder.ts';
import { loadCloud } from '#providers/catalog/feeds/load.ts';
import { listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { sha256Of, UPSTREAM_FILES } from '../scripts/upstream-files.ts';
import { readUpstream, upstreamPath } from './upstream.ts';

const root = resolve(import.meta.dirname, '..');
const fetchable = UPSTREAM_FILES.filter(({ repository }) => repository);
const unavailable = UPSTREAM_FILES.filter(({ repository }) => !repository);

describe('the manifest', () => {
  test.each(UPSTREAM_FILES)('has the checksum of $destination', ({ destination, sha256 }) => {
    expect(sha256Of(readFileSync(upstreamPath(destination)))).toBe(sha256);
  });

  test('must list a file before a test can read it', () => {
    expect(() => readUpstream('crds/SOURCE.md')).toThrow('Add crds/SOURCE.md to');
  });

  test('lists what the price loaders take from their folder', async () => {
    const read: string[] = [];
    const reader = folderReader(upstreamPath('catalog'), (name) => read.push(`catalog/${name}`));
    for (const cloud of CLOUDS) await loadCloud(cloud, reader);
    expect(read.length).toBeGreaterThanOrEqual(CLOUDS.length);
    expect(UPSTREAM_FILES.map(({ destination }) => destination)).toEqual(expect.arrayContaining(read));
  });

  test('has no file without a source that CONTRIBUTING.md does not name', () => {
    const guide = readFileSync(join(root, 'CONTRIBUTING.md'), 'utf8');
    expect(unavailable.filter(({ destination }) => !guide.includes(destination))).toEqual([]);
  });
});

describe('the script', () => {
  const urlOf = ({ repository, commit, path }) => `/${repository}/${commit}/${path}`;

  async function startMirror() {
    const files = new Map(
      fetchable.map((file) => [urlOf(file), readFileSync(upstreamPath(file.destination))]),
    );
    const asked: string[] = [];
    const server = createServer(({ url }, response) => {
      asked.push(url!);
      response.writeHead(files.has(url!) ? 200 : 404).end(files.get(url!));
    });
    const from = `http://127.0.0.1:${await listenOnLoopback(server)}`;
    const folder = mkdtempSync(join(tmpdir(), 'fleetform-upstream-'));
    onTestFinished(async () => {
      await stopServer(server);
      rmSync(folder, { recursive: true });
    });
    const words = ['--import', 'tsx', 'scripts/fetch-upstream.ts', '--from', from];
    const options = { cwd: root, env: { ...process.env, FLEETFORM_UPSTREAM: folder } };
    const run = () =>
      new Promise<{ code: unknown; output: string }>((done) =>
        execFile(process.execPath, words, options, (error, stdout, stderr) =>
          done({ code: error?.code ?? 0, output: stdout + stderr }),
        ),
      );
    return { files, asked, folder, run };
  }

  test('fills an empty folder, names what it cannot fetch, and later fetches only what differs', async () => {
    const { asked, folder, run } = await startMirror();
    const { code, output } = await run();
    expect(code).toBe(0);
    for (const { destination, sha256 } of fetchable)
      expect(sha256Of(readFileSync(join(folder, destination)))).toBe(sha256);
    for (const { destination } of unavailable) expect(output).toContain(`${destination} is missing`);

    writeFileSync(join(folder, fetchable[0].destination), 'damaged');
    asked.length = 0;
    expect((await run()).output).toContain(`1 fetched, ${fetchable.length - 1} present, 0 failed`);
    expect(asked).toEqual([urlOf(fetchable[0])]);
  });

  test('fails on a file that is gone or changed, and keeps only the others', async () => {
    const { files, folder, run } = await startMirror();
    const [gone, changed] = fetchable;
    files.delete(urlOf(gone));
    files.set(urlOf(changed), Buffer.from('changed'));
    const { code, output } = await run();
    expect(code).toBe(1);
    expect(output).toContain(`${gone.path} answered 404`);
    expect(output).toContain(`${changed.path} does not have the manifest's checksum`);
    expect(fetchable.filter(({ destination }) => !existsSync(join(folder, destination)))).toEqual([
      gone,
      changed,
    ]);
    expect(readdirSync(folder, { recursive: true }).join()).not.toContain('.part');
  });
});
