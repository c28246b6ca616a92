import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';

export const executable = resolve(import.meta.dirname, '../../dist/cli.js');

const FLAGS = { company: [], large: ['--large'] };

/** `basic` is each provider's own sandbox, faults included, with no clusters or policies. */
export type SandboxEstate = 'basic' | keyof typeof FLAGS;

const BASIC = {
  connections: ['cloudfleet', 'spot', 'castai', 'kubernetes'].map((id) => ({
    id,
    provider: id,
    sandbox: true,
  })),
};

export interface GatewayOptions {
  /** The configuration file's content. Without it the gateway serves `sandbox`. */
  config?: object;
  sandbox?: SandboxEstate;
  port?: number;
  env?: Record<string, string>;
  /** Another build's executable. */
  program?: string;
}

/** Runs the built executable on loopback, with a data folder of its own. */
export async function startGateway(options: GatewayOptions = {}) {
  const { sandbox = 'basic', config = BASIC, port = 0, env } = options;
  let { program = executable } = options;
  const folder = await mkdtemp(join(tmpdir(), 'fleetform-'));
  const data = join(folder, 'data');
  const configFile = join(folder, 'fleetform.json');
  await writeFile(configFile, JSON.stringify(config));
  const source = sandbox === 'basic' ? ['--config', configFile] : FLAGS[sandbox];
  let log = '';

  async function launch(onPort: number) {
    const flags = ['--port', String(onPort), '--data', data, ...source];
    const child = spawn(process.execPath, [program, 'serve', ...flags], {
      env: { ...process.env, ...env },
    });
    const exited = once(child, 'exit');
    const url = await new Promise<string>((found, failed) => {
      child.stderr.on('data', (text) => (log += text));
      child.stdout.on('data', (text) => {
        log += text;
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec(String(text));
        if (address) found(address[0]);
      });
      void exited.then(() => failed(new Error(`The gateway stopped at start-up:\n${log}`)));
    });
    const kill = async (signal: NodeJS.Signals) => {
      child.kill(signal);
      await exited;
    };
    return { url, kill, child };
  }

  let running = await launch(port);
  const { url } = running;
  return {
    url,
    data,
    configFile,
    log: () => log,
    pid: () => running.child.pid!,
    signal: (name: NodeJS.Signals) => running.child.kill(name),
    /** Replaces the configuration as an operator does, and waits for the gateway to say what came of it. */
    async reload(next: object | string, expected = 'Reloaded the configuration') {
      const logged = log.length;
      await writeFile(configFile, typeof next === 'string' ? next : JSON.stringify(next));
      running.child.kill('SIGHUP');
      await expect.poll(() => log.slice(logged), { intervals: [20] }).toContain(expected);
    },
    /** Stops the process and keeps its data, for `resume`. */
    halt: (signal: NodeJS.Signals = 'SIGTERM') => running.kill(signal),
    /** Starts again at the same address. With another executable, that is an upgrade. */
    async resume(next = program) {
      program = next;
      running = await launch(Number(new URL(url).port));
    },
    async stop() {
      await running.kill('SIGKILL');
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export type Gateway = Awaited<ReturnType<typeof startGateway>>;
