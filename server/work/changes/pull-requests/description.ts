import type { MachineChange } from '#core/api/machines.ts';
import type { Change, Plan } from '#core/api/writes.ts';
import { counted } from '#core/form/words.ts';
import type { Json } from '#core/json.ts';
import { fieldName } from '../../code/names.ts';
import { effectFacts, policyFacts, type Fact } from '../../plan-facts.ts';
import { withoutOthersPools } from '../../workloads/present.ts';
import type { ChangeHead } from '../record.ts';

/** GitHub takes 65,536 characters. */
const LONGEST_BODY = 60_000;
const LONGEST_VALUE = 300;
const MOST_ROWS = 50;

export interface Described {
  name: string;
  /** As a viewer sees it. */
  plan: Plan;
  /** Or why they could not be compared. Absent for a kind that chooses none. */
  machines?: MachineChange | string;
}

/** Stays text: no markup, no mention, no reference to an issue, none of GitLab's quick actions. */
const text = (words: string): string =>
  words
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/[\\`*_[\]<>|~&#!$]|^[/+=-]/g, '\\$&')
    .replaceAll(/(?<=[@#!])(?=\w)/g, '\u200b');

/** For a table's cell, where even code ends at a bar. */
function code(content: string): string {
  const short = content.length > LONGEST_VALUE ? `${content.slice(0, LONGEST_VALUE)}…` : content;
  const fence = '`'.repeat(Math.max(0, ...(short.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence} ${short.replaceAll(/\s+/g, ' ').replaceAll('|', '\\|')} ${fence}`;
}

const valueOf = (value: Json | undefined): string =>
  value === undefined ? 'unset' : code(JSON.stringify(value));

function rowOf({ path, before, after, hidden }: Change): string {
  const sides = hidden ? ['hidden', hidden] : [valueOf(before), valueOf(after)];
  return `| ${[code(fieldName(path)), ...sides].join(' | ')} |`;
}

function sectionOf({ name, plan, machines }: Described): string {
  const { target, changes, policies, issues, git } = plan;
  const facts: Fact[] = [
    ...effectFacts(plan, machines),
    ...policyFacts(plan),
    ['Policies', policies.length === 0 ? 'None is broken.' : ''],
    ['Warnings', issues.map(({ message }) => message).join(' ')],
    [
      'Also changes',
      git?.alsoChanges.length ? `${git.alsoChanges.join('; ')}. The figures above leave that out.` : '',
    ],
  ];
  return [
    `### ${text(name)} in ${text(target.cluster)}`,
    ['| Field | Before | After |', '| --- | --- | --- |', ...changes.slice(0, MOST_ROWS).map(rowOf)].join(
      '\n',
    ),
    changes.length > MOST_ROWS && `And ${counted(changes.length - MOST_ROWS, 'more change')}.`,
    facts.flatMap(([label, said]) => (said ? `- **${label}:** ${text(said)}` : [])).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The plan, as a pull request's description. `page` is the change's own, if the gateway knows its address. */
export function descriptionOf(
  { id, author, approvals, note }: ChangeHead,
  items: Described[],
  page: string | undefined,
): string {
  const approvers = [...new Set(approvals.map(({ by }) => code(by.subject)))].join(', ');
  const change = page === undefined ? `the change ${id}` : `[this change](${page})`;
  const parts = [
    `Proposed by ${code(author.subject)}${approvers && `, approved by ${approvers}`}, as ${change} in Fleetform.`,
    ...(note ? [`> ${text(note)}`] : []),
  ];
  let length = parts.join('').length;
  for (const [index, item] of items.entries()) {
    const section = sectionOf({ ...item, plan: withoutOthersPools(author, item.plan) });
    length += section.length + 2;
    if (length > LONGEST_BODY) {
      parts.push(
        `There is no room here for ${counted(items.length - index, 'more resource')}. Fleetform shows them all.`,
      );
      break;
    }
    parts.push(section);
  }
  return `${parts.join('\n\n')}\n`;
}
