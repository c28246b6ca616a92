import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { startPortal } from './portal.ts';

const portal = await startPortal(Number(process.env.PORT ?? 4700));
const folder = await mkdtemp(join(tmpdir(), 'fleetform-example-'));
const config = join(folder, 'fleetform.json');
await writeFile(config, JSON.stringify(portal.gatewayConfig));

const executable = join(import.meta.dirname, '../../dist/cli.js');
const gateway = spawn(
  process.execPath,
  [executable, 'serve', '--config', config, '--port', '0', '--data', folder],
  {
    stdio: ['ignore', 'pipe', 'inherit'],
  },
);
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => gateway.kill(signal));

let listening = false;
createInterface(gateway.stdout).on('line', (line) => {
  const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
  if (!url || listening) return;
  listening = true;
  portal.connect(url);
  console.log(`The example portal is at ${portal.origin}, and its sandbox gateway at ${url}`);
});

const [status] = (await once(gateway, 'exit')) as [number | null];
await rm(folder, { recursive: true });
process.exit(status ?? 0);
