import { posix } from 'node:path';
import pLimit from 'p-limit';
import type { Note } from '#core/api/code.ts';
import { isAutomaticVarFile } from '#core/code-files.ts';
import { isError } from '#core/issue.ts';
import { byOrigin, type Definition } from '#server/work/code/import/definition.ts';
import { nameOf } from '#server/work/code/import/file.ts';
import { asPosix, diskTree, isFolder } from './disk.ts';
import { wrongUsage } from './exit.ts';
import { kindAt, readPaths } from './files.ts';
import { GatewayClient } from './gateway-client.ts';
import { FORMATS } from './plan/formats.ts';
import { notPlanned, planItem, type PlanItem } from './plan/item.ts';
import { narrowed, type Candidate } from './plan/place.ts';
import { reportOf } from './plan/report.ts';

interface Options {
  gateway: string;
  connection?: string;
  parent?: string;
  kind?: string;
  varFile?: string[];
  format?: keyof typeof FORMATS;
}

const AT_ONCE = 4;

/** Undefined for a manifest of a kind that no connection has, which is none of our business. */
async function candidateFor(
  client: GatewayClient,
  readings: [Definition, ...Definition[]],
  parent?: string,
): Promise<Candidate | PlanItem | undefined> {
  const [first] = readings;
  // A Crossplane manifest is applied to its cluster, and not to the provider whose kind it also is.
  const considered = first.kind ? readings : [first];
  const all = await Promise.all(
    considered.map(async (definition) =>
      (await client.targetsOf(definition)).map((target) => ({ definition, target })),
    ),
  );
  const candidates = await narrowed(client, all.flat(), parent);
  const silent = await client.silentFor(first);
  const [only, second] = candidates;
  if (!only && silent.length > 0)
    return notPlanned(first, `It may belong to ${silent.join(', ')}, which cannot be read at the moment.`);
  if (!only) return first.kind && notPlanned(first, 'No connection that was looked at has this kind.');

  const connections = new Set([...candidates.map(({ target }) => target.connection), ...silent]);
  const what = `${first.file}:${first.line}: ${nameOf(first)}`;
  if (connections.size > 1)
    throw wrongUsage(
      `${what} could be in several connections. Choose one with --connection: ${[...connections].join(', ')}.`,
    );
  if (second)
    throw wrongUsage(
      `${what} fits several kinds. Choose one with --kind: ${candidates.map(({ definition }) => definition.kind?.path).join(', ')}.`,
    );
  return only;
}

/** A variable would have its default, although the folder gives it another value. */
function missedNeighbours(paths: string[]): Note[] {
  const named = paths.map(asPosix);
  const isRead = (path: string): boolean =>
    named.some((each) => each === path || (isFolder(each) && !posix.relative(each, path).startsWith('..')));
  const tree = diskTree([], new Map());
  const message =
    'Read without the other Terraform files beside it, which may set its values. Name the folder to read them.';
  return named
    .filter((file) => file.endsWith('.tf'))
    .filter((file) =>
      tree
        .pathsIn(posix.dirname(file))
        .some((path) => (path.endsWith('.tf') || isAutomaticVarFile(path)) && !isRead(path)),
    )
    .map((file) => ({ path: '', file, severity: 'warning', message }));
}

/** Two definitions of one resource would each be planned against a state that the other changes. */
function withRepeatsFlagged(items: PlanItem[]): PlanItem[] {
  const firsts = new Map<string, PlanItem>();
  return items.map((item) => {
    const key = `${item.resource} ${item.name}`;
    const first = firsts.get(key);
    if (!first && item.plan) firsts.set(key, item);
    if (!first) return item;
    const message = `${first.file}:${first.line} defines this resource too.`;
    return { ...item, issues: [...item.issues, { path: '', line: item.line, severity: 'error', message }] };
  });
}

export async function run(paths: string[], options: Options): Promise<void> {
  const { parent, format = 'text' } = options;
  const client = new GatewayClient(options.gateway, options.connection);
  const given = options.kind === undefined ? undefined : kindAt(options.kind);
  const read = await readPaths(paths, { given, varFiles: options.varFile });
  await client.connections();

  const resources = byOrigin(read.definitions);
  const inTurn = pLimit(AT_ONCE);
  // Every question of usage is settled before the first plan is asked for.
  const candidates = await inTurn.map(resources, (readings) => candidateFor(client, readings, parent));
  const items = await inTurn.map(
    candidates.filter((each) => each !== undefined),
    (each) => ('target' in each ? planItem(client, each, parent) : each),
  );

  const notes = [...read.notes, ...missedNeighbours(paths)];
  const skipped = new Set(
    resources.flatMap(([{ document }], index) =>
      candidates[index] ? [] : typeof document.kind === 'string' ? document.kind : 'Manifest',
    ),
  );
  if (skipped.size > 0)
    notes.push({
      path: '',
      severity: 'warning',
      message: `Not planned, as no connection that was looked at has the kind: ${[...skipped].join(', ')}.`,
    });
  // A run that planned nothing must not pass.
  if (items.length === 0 && !notes.some(isError))
    notes.push({ path: '', severity: 'error', message: 'These files hold nothing to plan.' });

  const report = reportOf(withRepeatsFlagged(items), notes);
  process.stdout.write(`${FORMATS[format](report)}\n`);
  process.exitCode = report.ok ? 0 : 1;
}
