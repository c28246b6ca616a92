// What `fleetform plan` says, before it is laid out as text or Markdown.
import type { Note } from '#core/api/code.ts';
import type { CostForecast, MachineChange, Money } from '#core/api/machines.ts';
import type { Change } from '#core/api/writes.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import { decimalsOf } from '#core/machines/money.ts';
import { isDenied, needsApproval } from '#core/policies.ts';
import { fieldName } from '#server/work/code/names.ts';
import type { PlanItem } from './item.ts';

export interface Report {
  /** No error and no denial. */
  ok: boolean;
  summary: string;
  items: PlanItem[];
  /** What concerns no one definition. */
  notes: Note[];
}

const MOST_LISTED = 8;
const LONGEST_VALUE = 300;

const policiesOf = ({ plan }: PlanItem) => plan?.policies ?? [];

export function reportOf(items: PlanItem[], notes: Note[]): Report {
  const count = (test: (item: PlanItem) => boolean): number => items.filter(test).length;
  const withAction = (wanted: PlanItem['action']): number => count(({ action }) => action === wanted);
  const errors = [...notes, ...items.flatMap(({ issues }) => issues)].filter(isError).length;
  const denied = count((item) => isDenied(policiesOf(item)));
  const further = [
    [withAction('not-planned'), 'not planned'],
    [count(({ partial }) => partial), 'read only in part'],
    [denied, 'denied'],
    [count((item) => needsApproval(policiesOf(item)) && !isDenied(policiesOf(item))), 'to be approved'],
    [errors, errors === 1 ? 'error' : 'errors'],
  ] as const;
  const parts = [
    `${withAction('create')} to create, ${withAction('update')} to change, ${withAction('none')} unchanged`,
    ...further.flatMap(([number, words]) => (number > 0 ? `${number} ${words}` : [])),
  ];
  return {
    ok: errors + denied + withAction('not-planned') === 0,
    summary: `${parts.join(', ')}.`,
    items,
    notes,
  };
}

export const ACTION_WORDS: Record<PlanItem['action'], string> = {
  create: 'Create',
  update: 'Change',
  none: 'No change to',
  'not-planned': 'Not planned:',
};

export function whereOf({ file, line, plan }: PlanItem): string {
  const { cluster, connection } = plan?.target ?? {};
  const target = plan ? `, in ${cluster}${cluster === connection ? '' : ` through ${connection}`}` : '';
  return `${file}:${line}${target}`;
}

export function cellsOf({ path, before, after, hidden, impact }: Change): {
  field: string;
  before: string;
  after: string;
  impact: string;
} {
  const shown = (value: Change['before']): string => {
    const text = value === undefined ? '(not set)' : JSON.stringify(value);
    return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
  };
  return {
    field: fieldName(path),
    impact,
    ...(hidden
      ? { before: '(hidden)', after: `(${hidden})` }
      : { before: shown(before), after: shown(after) }),
  };
}

const listed = (names: string[]): string =>
  names.slice(0, MOST_LISTED).join(', ') +
  (names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '');

const sums = (amounts: Money[]): string =>
  amounts
    .map(({ amount, currency }) =>
      amount.toLocaleString('en-US', {
        style: 'currency',
        currency,
        maximumFractionDigits: decimalsOf(amount),
        minimumFractionDigits: decimalsOf(amount),
      }),
    )
    .join(' + ');

function machinesSentence({ before, after, gained, lost }: MachineChange): string {
  return [
    `${counted(after.total, 'type')} allowed${before && before.total !== after.total ? `, from ${formatCount(before.total)}` : ''}.`,
    before && gained.length > 0 && `Gains ${listed(gained)}.`,
    lost.length > 0 && `Loses ${listed(lost)}.`,
    after.notApplied.length > 0 && `Not taken into account: ${counted(after.notApplied.length, 'filter')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function costSentence({
  before,
  after,
  nodes,
  unpricedNodes,
  unplacedNodes,
  moves,
  estimate,
  unavailable,
}: CostForecast): string | undefined {
  if (unavailable !== undefined) return `The running nodes were not priced. ${unavailable}`;
  if (nodes === 0) return undefined;
  const course =
    moves.length > 0
      ? `goes from ${sums(before)} to ${sums(after)}, once they are replaced`
      : `stays at ${sums(before)}`;
  return [
    before.length > 0 && `A month of ${counted(nodes - unpricedNodes, 'running node')} ${course}.`,
    estimate && 'Prices are estimated.',
    unpricedNodes > 0 && `Left out: ${counted(unpricedNodes, 'node')} without a price.`,
    unplacedNodes > 0 && `Nothing with a price could replace ${counted(unplacedNodes, 'node')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const POLICY_LABELS = { deny: 'Denied', approval: 'Needs approval', warn: 'Policy warning' };

/** What the review shows beside the changes, gravest first. A new part of the plan is a line here. */
export function factsOf({ action, reason, plan, machines }: PlanItem): [label: string, text: string][] {
  if (!plan) return [['Why', reason ?? '']];
  const { consequences, policies, notices, unsettled } = plan;
  const isWritten = action !== 'none';
  const facts: [string, string | false | undefined][] = [
    ...policies.map(({ name, outcome, message, reason: why }): [string, string] => [
      POLICY_LABELS[outcome],
      `${message} (${name})${why ? ` ${why}` : ''}`,
    ]),
    ['Nodes', isWritten && [consequences.sentence.replace(/\.?$/, '.'), ...consequences.notes].join(' ')],
    ['Affected', isWritten && listed(consequences.nodes?.names ?? [])],
    ['Machines', machines && machinesSentence(machines)],
    ['Cost', machines?.cost && costSentence(machines.cost)],
    [
      'Unsettled',
      unsettled.length > 0 &&
        `${counted(unsettled.length, 'earlier write')} got no answer, and may yet land.`,
    ],
    ...(isWritten ? notices : []).map(({ title, message }): [string, string] => [title, message]),
  ];
  return facts.flatMap(([label, text]): [string, string][] => (text ? [[label, text]] : []));
}
