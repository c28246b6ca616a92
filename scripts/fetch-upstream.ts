import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import pLimit from 'p-limit';
import { sha256Of, UPSTREAM_FILES, UPSTREAM_FOLDER, type UpstreamFile } from './upstream-files.ts';

const DOWNLOADS_IN_FLIGHT = 4;
const TIMEOUT_MS = 120_000;

const { from } = new Command('npm run fetch:upstream --')
  .description("Download the vendors' files into the folder that FLEETFORM_UPSTREAM names")
  .option('--from <url>', 'a server of <repository>/<commit>/<path>', 'https://raw.githubusercontent.com')
  .parse()
  .opts<{ from: string }>();

async function download({ repository, commit, path, sha256 }: UpstreamFile, target: string): Promise<void> {
  const url = [from.replace(/\/$/, ''), repository, commit, path].join('/');
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error: Error) => {
    throw new Error(`${url} cannot be reached (${error.cause instanceof Error ? error.cause : error}).`);
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (sha256Of(bytes) !== sha256) throw new Error(`${url} does not have the manifest's checksum.`);
  await mkdir(dirname(target), { recursive: true });
  await writeFile(`${target}.part`, bytes);
  await rename(`${target}.part`, target);
}

async function provide(file: UpstreamFile): Promise<'present' | 'fetched' | 'unavailable' | 'failed'> {
  const target = join(UPSTREAM_FOLDER, file.destination);
  const present = await readFile(target).catch(() => undefined);
  if (present && sha256Of(present) === file.sha256) return 'present';
  if (!file.repository) {
    console.error(`${file.destination} ${present ? 'differs' : 'is missing'}, and has no public source.`);
    return 'unavailable';
  }
  try {
    await download(file, target);
    return 'fetched';
  } catch (error) {
    console.error(`${file.destination}: ${error instanceof Error ? error.message : String(error)}`);
    return 'failed';
  }
}

const results = await pLimit(DOWNLOADS_IN_FLIGHT).map(UPSTREAM_FILES, provide);
const counts = ['fetched', 'present', 'failed', 'unavailable'].map(
  (outcome) => `${results.filter((result) => result === outcome).length} ${outcome}`,
);
console.log(`${UPSTREAM_FOLDER}: ${counts.join(', ')}.`);
if (results.includes('unavailable')) console.log('The tests that read an unavailable file will fail.');
if (results.includes('failed')) process.exitCode = 1;
