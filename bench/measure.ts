import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startGateway, type GatewayOptions } from '../e2e/support/gateway.ts';
import type { Stall } from './stalls.js';

export interface Reading extends Stall {
  processorMs: number;
  /** The heap's growth, with `followHeap`. */
  megabytes: number;
  peakResidentMegabytes: number;
}

/** The built gateway with probe.js in it. `probe` gives what happened since it was last called. */
export async function startProbed(options: GatewayOptions & { followHeap?: boolean }) {
  const flags = [
    `--import=${new URL('probe.js', import.meta.url).href}`,
    options.followHeap ? '--expose-gc' : '',
    process.env.GATEWAY_NODE_OPTIONS ?? '',
  ];
  const gateway = await startGateway({ ...options, env: { NODE_OPTIONS: flags.join(' ') } });
  async function probe(): Promise<Reading> {
    const from = gateway.log().length;
    process.kill(gateway.pid(), 'SIGUSR2');
    for (;;) {
      await sleep(25);
      const [, line] = /^probe (.*)\n/m.exec(gateway.log().slice(from)) ?? [];
      if (line) return JSON.parse(line);
    }
  }
  return { ...gateway, probe };
}

/** Adds the longest stall of any gateway that `run` starts to its report. */
export async function withLongestStall<Report>(run: () => Promise<Report>) {
  const folder = mkdtempSync(join(tmpdir(), 'fleetform-stalls-'));
  process.env.STALL_LOG = join(folder, 'stalls');
  process.env.NODE_OPTIONS = `--import=${new URL('stall-log.js', import.meta.url).href}`;
  try {
    const report = await run();
    const lines = readFileSync(process.env.STALL_LOG, 'utf8').trim().split('\n');
    return { ...report, ...stallColumns(...lines.map((line) => JSON.parse(line))) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export const figure = (value: number, digits = 0): string =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const stallColumns = (...stalls: Stall[]): Record<string, string> => ({
  'Longest stall, ms': figure(Math.max(...stalls.map(({ stallMs }) => stallMs))),
  'Processor in a stall, ms': figure(Math.max(...stalls.map(({ busyMs }) => busyMs))),
});

export const printMachine = (): void =>
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}\n`);

/** In Markdown, as docs/performance.md has it. */
export function printTable(rows: Record<string, string | number>[]): void {
  const names = Object.keys(rows[0]!);
  const lines = [names, ...rows.map((row) => names.map((name) => String(row[name])))];
  const widths = names.map((_, at) => Math.max(...lines.map((cells) => cells[at]!.length)));
  lines.splice(
    1,
    0,
    widths.map((width, at) => (at === 0 ? '-' : ':').padStart(width, '-')),
  );
  const padded = (cell: string, at: number) =>
    at === 0 ? cell.padEnd(widths[at]!) : cell.padStart(widths[at]!);
  console.log(`${lines.map((cells) => `| ${cells.map(padded).join(' | ')} |`).join('\n')}\n`);
}
