import type { Run } from './measure.ts';
import { workloads } from './workloads.ts';

const APPS: Record<string, string> = {
  fleetform: '**Fleetform**',
  rjsf: 'react-jsonschema-form',
  jsonforms: 'JSON Forms',
};

/** By workload, then by target, with one run for each round. */
export type Results = Record<string, Record<string, Run[]>>;

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

const usable = (run: Run): number => run.usableMs;
const script = (run: Run): number => median(run.keys.map((key) => key.scriptMs));
const meanScript = (run: Run): number =>
  run.keys.reduce((sum, key) => sum + key.scriptMs, 0) / run.keys.length;
const paint = (run: Run): number => median(run.keys.map((key) => key.paintMs));

const longest = (stalls: number[]): string | number => Math.round(Math.max(...stalls)) || '< 50';

const pairedRatio = (runs: Run[], others: Run[], figure: (run: Run) => number): number =>
  median(runs.map((run, round) => figure(run) / figure(others[round]!)));

const table = (head: string[], rows: (string | number)[][]): string =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

export function report(results: Results): string {
  const figures = Object.entries(results).flatMap(([form, targets]) =>
    Object.entries(targets).map(([name, runs]) => [
      workloads[form]!.title,
      APPS[name]!,
      Math.round(runs[0]!.gzippedBytes / 1000),
      Math.round(median(runs.map(usable))),
      median(runs.map(script)).toFixed(1),
      median(runs.map(meanScript)).toFixed(1),
      Math.round(median(runs.map(paint))),
      Math.round(median(runs.map((run) => run.jumpMs))),
      longest(runs.map(({ stallMs }) => stallMs.loading)),
      longest(runs.map(({ stallMs }) => stallMs.typing)),
    ]),
  );
  const ratios = Object.entries(results).map(([form, { fleetform, ...peers }]) => [
    workloads[form]!.title,
    // The better peer gives the higher ratio.
    ...[usable, script].map((figure) =>
      Math.max(...Object.values(peers).map((runs) => pairedRatio(fleetform!, runs, figure))).toFixed(2),
    ),
    results.S ? pairedRatio(fleetform!, results.S.fleetform!, script).toFixed(2) : '',
  ]);
  return [
    table(
      [
        'Form',
        'App',
        'JS, kB',
        'Usable, ms',
        'Script per key, ms',
        'Its mean',
        'Key to paint, ms',
        'Jump, ms',
        'Longest stall loading, ms',
        'Longest stall typing, ms',
      ],
      figures,
    ),
    table(['Form', 'Usable ÷ better peer', 'Script ÷ better peer', 'Script ÷ ours in the fleet'], ratios),
  ].join('\n\n');
}
