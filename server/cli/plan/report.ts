// What `fleetform plan` says, before it is laid out as text or Markdown.
import type { Note } from '#core/api/code.ts';
import type { Change } from '#core/api/writes.ts';
import { counted } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import { isDenied, needsApproval } from '#core/policies.ts';
import { fieldName } from '#server/work/code/names.ts';
import { effectFacts, policyFacts, type Fact } from '#server/work/plan-facts.ts';
import type { PlanItem } from './item.ts';

export interface Report {
  /** No error and no denial. */
  ok: boolean;
  summary: string;
  items: PlanItem[];
  /** What concerns no one definition. */
  notes: Note[];
}

const LONGEST_VALUE = 300;

const policiesOf = ({ plan }: PlanItem) => plan?.policies ?? [];

const JUDGED_ALONE: Note = {
  path: '',
  severity: 'warning',
  message:
    'Each pool was judged alone, so a workload may be said to move to a pool that these files change too.',
};

const mayCountOnEachOther = (items: PlanItem[]): boolean =>
  items.filter(({ plan }) => plan?.workloads?.checked).length > 1 &&
  items.some(({ plan }) => plan?.workloads?.moved.length);

export function reportOf(items: PlanItem[], found: Note[]): Report {
  // A plan of half a definition must not pass a pipeline.
  const notes = found.map((note): Note => (note.isAboutOthers ? { ...note, severity: 'error' } : note));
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
    notes: mayCountOnEachOther(items) ? [...notes, JUDGED_ALONE] : notes,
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

/** What the review shows beside the changes, gravest first. */
export function factsOf({ action, reason, plan, machines }: PlanItem): Fact[] {
  if (!plan) return reason ? [['Why', reason]] : [];
  const { notices, unsettled } = plan;
  const isWritten = action !== 'none';
  const late: Fact = [
    'Unsettled',
    `${counted(unsettled.length, 'earlier write')} got no answer, and may yet land.`,
  ];
  return [
    ...policyFacts(plan),
    ...(isWritten ? effectFacts(plan, machines) : []),
    ...(unsettled.length > 0 ? [late] : []),
    ...(isWritten ? notices : []).map(({ title, message }): Fact => [title, message]),
  ];
}
