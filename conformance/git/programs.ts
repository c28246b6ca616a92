import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A program that .ci/run installs from conda-forge. A missing one fails the test. */
export function programAt(variable: 'CODE_ENV' | 'GITEA_ENV' | 'HELM_ENV', name: string) {
  const path = join(
    process.env[variable] ?? join(tmpdir(), variable.toLowerCase().replace('_', '-')),
    'bin',
    name,
  );
  if (!existsSync(path)) throw new Error(`${path} is missing. .ci/run installs it; or set ${variable}.`);
  return path;
}

/** Runs `work` in a folder that holds these files. */
export function inFolder<Result>(
  files: Record<string, string>,
  work: (run: (program: string, ...args: string[]) => string, folder: string) => Result,
) {
  const folder = mkdtempSync(join(tmpdir(), 'fleetform-files-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return work(
      (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }),
      folder,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export const kustomizeBuild = (files: Record<string, string>, path: string) =>
  inFolder(files, (run) => run(programAt('CODE_ENV', 'kustomize'), 'build', path));
