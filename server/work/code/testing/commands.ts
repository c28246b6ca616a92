import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { ExitError } from '#server/cli/exit.ts';

/** A folder that lasts for the test. Anything but text is written as JSON. */
export function folderOf(contents: Record<string, unknown>): string {
  const folder = mkdtempSync(join(tmpdir(), 'fleetform-code-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

export const fileOf = (content: unknown, name = 'file'): string => join(folderOf({ [name]: content }), name);

/** What a command prints, less the folders of its files, and its exit status. */
export async function outcomeOf(command: () => Promise<void>) {
  const outcome = { status: 0, stdout: '', stderr: '' };
  const spies = (['stdout', 'stderr'] as const).map((stream) =>
    vi
      .spyOn(process[stream], 'write')
      .mockImplementation((text) => Boolean((outcome[stream] += String(text)))),
  );
  try {
    await command();
    outcome.status = Number(process.exitCode ?? 0);
  } catch (error) {
    if (!(error instanceof ExitError)) throw error;
    outcome.status = error.exitCode;
    outcome.stderr += error.message;
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
  const shorten = (text: string) => text.replaceAll(/[^\s"(`]*fleetform-code-\w+\//g, '');
  return { ...outcome, stdout: shorten(outcome.stdout), stderr: shorten(outcome.stderr) };
}
