import type { CostForecast, MachineChange } from '#core/api/machines.ts';
import type { Workloads } from '#core/api/workloads.ts';
import type { Plan } from '#core/api/writes.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { unique } from '#core/machines/collections.ts';
import { formatSums, RESIZING_LEFT_OUT } from '#core/machines/money.ts';
import { nameOfWorkload } from '#core/scheduling/pods.ts';
import { describeFate } from '#core/scheduling/words.ts';
import { joinWords } from '#core/validation/wording.ts';

/** Plain text, which whoever lays it out must escape. */
export type Fact = [label: string, text: string];

const MOST_LISTED = 8;
const POLICY_LABELS = { deny: 'Denied', approval: 'Needs approval', warn: 'Policy warning' };

const listed = (names: string[]): string => joinWords(names, 'and', MOST_LISTED);
const sentences = (...all: (string | false | undefined)[]): string => all.filter(Boolean).join(' ');

function machinesSentence({ before, after, gained, lost, caveat }: MachineChange): string {
  return sentences(
    `${counted(after.total, 'type')} allowed${before && before.total !== after.total ? `, from ${formatCount(before.total)}` : ''}.`,
    before && gained.length > 0 && `Gains ${listed(gained)}.`,
    lost.length > 0 && `Loses ${listed(lost)}.`,
    caveat,
    after.notApplied.length > 0 && `Not taken into account: ${counted(after.notApplied.length, 'filter')}.`,
  );
}

function costSentence(cost: CostForecast, resizes = false): string {
  const { before, after, nodes, unpricedNodes, unplacedNodes, moves, estimate, unavailable } = cost;
  if (unavailable !== undefined) return `The running nodes were not priced. ${unavailable}`;
  if (nodes === 0) return 'No nodes run now.';
  const course =
    moves.length > 0
      ? `goes from ${formatSums(before)} to ${formatSums(after)}, once they are replaced`
      : `${resizes ? 'is now' : 'stays at'} ${formatSums(before)}`;
  return sentences(
    before.length > 0 && `A month of ${counted(nodes - unpricedNodes, 'running node')} ${course}.`,
    estimate && 'Prices are estimated.',
    unpricedNodes > 0 && `Left out: ${counted(unpricedNodes, 'node')} without a price.`,
    unplacedNodes > 0 && `Nothing with a price could replace ${counted(unplacedNodes, 'node')}.`,
  );
}

function workloadFacts(workloads: Workloads): Fact[] {
  const { checked, stranded, moved, alreadyUnfit, overLimit, droppedDaemonSets, blocked, notChecked } =
    workloads;
  if (!checked) return [['Workloads', sentences('Not checked.', ...notChecked)]];
  const each = (label: string, all: string[]): Fact[] => {
    const rest = all.length - MOST_LISTED;
    return [...all.slice(0, MOST_LISTED), ...(rest > 0 ? [`And ${formatCount(rest)} more.`] : [])].map(
      (text) => [label, text],
    );
  };
  return [
    ...each('Stranded', stranded.map(describeFate)),
    ...each('Moves', moved.map(describeFate)),
    ...each('Unfit as before', alreadyUnfit.map(describeFate)),
    ['Full', overLimit === undefined ? '' : `${overLimit}.`],
    ['DaemonSets left out', listed(droppedDaemonSets.map(nameOfWorkload))],
    ...each('Held', unique(blocked.map(({ reason }) => reason))),
    ['Not checked', sentences(...notChecked)],
  ];
}

export const policyFacts = ({ policies }: Pick<Plan, 'policies'>): Fact[] =>
  policies.map(({ name, outcome, message, reason }) => [
    POLICY_LABELS[outcome],
    sentences(message, `(${name})`, reason),
  ]);

/** What a review says beside the changed fields, for a terminal or a pull request. A string says why machines were not compared. */
export function effectFacts(
  { consequences, workloads, cost }: Pick<Plan, 'consequences' | 'workloads' | 'cost'>,
  machines?: MachineChange | string,
): Fact[] {
  const forecast = cost ?? (typeof machines === 'object' ? machines.cost : undefined);
  const facts: Fact[] = [
    ['Nodes', sentences(consequences.sentence.replace(/\.?$/, '.'), ...consequences.notes)],
    ['Affected', listed(consequences.nodes?.names ?? [])],
    ...(workloads ? workloadFacts(workloads) : []),
    [
      'Machines',
      typeof machines === 'object'
        ? machinesSentence(machines)
        : sentences(machines && `Not compared. ${machines}`),
    ],
    [
      'Cost',
      sentences(
        forecast && costSentence(forecast, consequences.resizes),
        consequences.resizes && RESIZING_LEFT_OUT,
      ),
    ],
  ];
  return facts.filter(([, text]) => text !== '');
}
