import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Json } from '#core/json.ts';

/** What `tofu console`, from $CODE_ENV/bin, makes of an expression in a folder of these files. It needs no network. */
export function askTofu(files: Record<string, string>, expression: string): Json {
  const program = join(process.env.CODE_ENV ?? join(tmpdir(), 'code-env'), 'bin', 'tofu');
  if (!existsSync(program)) throw new Error(`${program} is missing. .ci/run installs it; or set CODE_ENV.`);
  const folder = mkdtempSync(join(tmpdir(), 'fleetform-tofu-'));
  try {
    for (const [path, text] of Object.entries({ ...files, '.tofurc': '' })) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const printed = execFileSync(program, ['console', '-no-color'], {
      cwd: folder,
      env: { HOME: folder, TF_CLI_CONFIG_FILE: join(folder, '.tofurc'), CHECKPOINT_DISABLE: '1' },
      input: `base64encode(jsonencode(${expression}))`,
      encoding: 'utf8',
    });
    return JSON.parse(Buffer.from(/^"(.*)"$/m.exec(printed)?.[1] ?? '', 'base64').toString()) as Json;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
