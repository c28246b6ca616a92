import { execFile } from 'node:child_process';
import { chmod, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import manifest from '../package.json' with { type: 'json' };

const root = resolve(import.meta.dirname, '..');
const executable = join(root, 'dist/cli.js');
const SOURCES = [
  'core',
  'providers',
  'server',
  'src',
  'scripts',
  'index.html',
  'vite.config.ts',
  'package-lock.json',
];

async function filesIn(path: string): Promise<string[]> {
  if ((await stat(path)).isFile()) return [path];
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

async function isFresh(): Promise<boolean> {
  const built = await stat(executable).catch(() => undefined);
  if (!built) return false;
  const files = (await Promise.all(SOURCES.map((source) => filesIn(join(root, source))))).flat();
  const sources = await Promise.all(files.map((file) => stat(file)));
  return sources.every((source) => source.mtimeMs <= built.mtimeMs);
}

async function precompress(file: string): Promise<void> {
  const content = await readFile(file);
  const [brotli, gzipped] = await Promise.all([
    promisify(brotliCompress)(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
    promisify(gzip)(content, { level: 9 }),
  ]);
  await Promise.all([writeFile(`${file}.br`, brotli), writeFile(`${file}.gz`, gzipped)]);
}

/** `fleetform/react`. It is small enough to need no bundler, and its types come from the same run. */
async function buildReactWrapper(): Promise<void> {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  await promisify(execFile)(process.execPath, [
    tsc,
    '--project',
    join(root, 'src/embed/tsconfig.react.json'),
  ]);
}

async function buildAll(): Promise<void> {
  const { build } = await import('vite');
  await rm(join(root, 'dist'), { recursive: true, force: true });

  await build({ root, logLevel: 'warn' });
  await build({ root, logLevel: 'warn', mode: 'panel' });
  await buildReactWrapper();
  const assets = await filesIn(join(root, 'dist/app'));
  await Promise.all(assets.filter((file) => /\.(js|css|svg)$/.test(file)).map(precompress));

  // The executable comes last: its age says whether the whole build is fresh.
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    // Libraries of many small files are development dependencies, and so bundled: opening them was most of a start.
    ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
    build: {
      ssr: true,
      license: { fileName: 'LICENSES.md' },
      outDir: 'dist',
      emptyOutDir: false,
      target: 'node20',
      rolldownOptions: {
        input: { cli: 'server/cli/main.ts', 'reader-process': 'server/work/code/import/reader-process.ts' },
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
  await chmod(executable, 0o755);
}

if (!process.argv.includes('--if-stale') || !(await isFresh())) {
  console.error('Building Fleetform…');
  await buildAll();
}
