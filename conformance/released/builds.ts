import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { inject, onTestFinished } from 'vitest';

function buildIn(folder: string) {
  const program = join(folder, 'dist/cli.js');
  return {
    folder,
    program,
    run: (words: string[], cwd?: string) => node([program, ...words], cwd),
  };
}

export const released = buildIn(inject('release'));
export const today = buildIn(resolve(import.meta.dirname, '../..'));
export type Build = typeof today;

/** Runs Node to its end, with none of this machine's variables. */
export const node = (words: string[], cwd?: string) =>
  new Promise<{ code: unknown; stdout: string; stderr: string }>((done) =>
    execFile(process.execPath, words, { cwd, env: {}, timeout: 120_000 }, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    ),
  );

/** A folder of these files, for one test. What is not text is written as JSON. */
export function folderOf(files: Record<string, unknown>) {
  const folder = mkdtempSync(join(tmpdir(), 'fleetform-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}
