import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { ExitError } from '#server/cli/exit.ts';

/** A file that lasts for the test. Anything but text is written as JSON. */
export function fileOf(content: unknown, name = 'file'): string {
  const folder = mkdtempSync(join(tmpdir(), 'fleetform-code-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(folder, name);
}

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
  const shorten = (text: string) => text.replaceAll(/[^\s"]*fleetform-code-\w+\//g, '');
  return { ...outcome, stdout: shorten(outcome.stdout), stderr: shorten(outcome.stderr) };
}
