import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { TestProject } from 'vitest/node';

const COMMIT = '5b08e5fb337cf2696a1669885fb6f151e81d1768';

const root = resolve(import.meta.dirname, '../..');
const run = promisify(execFile);

async function build(folder: string) {
  const archive = join(folder, 'source.tar');
  await mkdir(folder, { recursive: true });
  await run('git', ['archive', '--output', archive, COMMIT], { cwd: root }).catch((cause) => {
    throw new Error(`Commit ${COMMIT} cannot be read. In a shallow clone, run git fetch --unshallow.`, {
      cause,
    });
  });
  await run('tar', ['-xf', archive], { cwd: folder });
  // With its own lock file, since today's may have dropped a package. Its `prepare` script builds it.
  const options = { cwd: folder, env: { ...process.env, NODE_ENV: undefined } };
  await run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund', '--prefer-offline'], options);
}

/** Vitest's global set-up: builds the release from this repository's history. */
export default async function setUp(project: TestProject) {
  if (!existsSync(join(root, 'dist/cli.js'))) throw new Error('Run npm run build first.');
  const kept = process.env.FLEETFORM_RELEASE;
  const folder = kept ? resolve(kept, COMMIT) : await mkdtemp(join(tmpdir(), 'fleetform-release-'));
  const tearDown = async () => (kept ? undefined : rm(folder, { recursive: true, force: true }));
  const finished = join(folder, 'built');
  if (!existsSync(finished)) {
    await build(folder).catch(async (error) => {
      await tearDown();
      throw error;
    });
    await writeFile(finished, '');
  }
  project.provide('release', folder);
  return tearDown;
}
