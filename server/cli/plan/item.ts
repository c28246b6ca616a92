import { addressPath } from '#core/address.ts';
import type { Note } from '#core/api/code.ts';
import type { MachineChange } from '#core/api/machines.ts';
import type { Change, Plan } from '#core/api/writes.ts';
import { isError, type Issue } from '#core/issue.ts';
import { equal } from '#core/json.ts';
import { getAt, isWithin, overlaps } from '#core/pointer.ts';
import { visiblePart } from '#core/redaction/documents.ts';
import { nodeAt } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Definition } from '#server/work/code/import/definition.ts';
import { draftOf } from '#server/work/code/import/drafts.ts';
import { Refusal, type GatewayClient } from '../gateway-client.ts';
import { draftFor } from './draft.ts';
import { NotPlanned, placementOf, type Candidate } from './place.ts';

/** A plan as it may be published: without the request, or a digest that could confirm a guess at hidden text. */
export type ShownPlan = Omit<Plan, 'request' | 'digest' | 'changeDigest' | 'applyDenied'>;

export interface PlanItem {
  name: string;
  kind: string;
  file?: string;
  line: number;
  /** Its address, which for a create lacks the id. */
  resource?: string;
  action: 'create' | 'update' | 'none' | 'not-planned';
  /** Why it is not planned. */
  reason?: string;
  /** Some of its values could not be read, so the plan may lack changes. */
  partial: boolean;
  plan?: ShownPlan;
  machines?: MachineChange;
  /** What there is to say of the file, and the plan's issues, each with its line. */
  issues: Note[];
}

/** An editor's plan shows scripts, and the output of this command ends in logs and comments. */
function withoutHidden(schema: Schema, change: Change): Change {
  const { before, after, ...rest } = change;
  const [shownBefore, shownAfter] = [before, after].map((value) =>
    visiblePart(nodeAt(schema, change.path), value, 'sensitive'),
  );
  if (equal(before, shownBefore) && equal(after, shownAfter)) return change;
  if (!equal(shownBefore, shownAfter)) return { ...rest, before: shownBefore, after: shownAfter };
  return { ...rest, hidden: before === undefined ? 'set' : after === undefined ? 'cleared' : 'replaced' };
}

export function notPlanned(definition: Definition, reason: string, issues: Note[] = []): PlanItem {
  const { name, kindTitle, file, line } = draftOf(definition);
  return { name, kind: kindTitle, file, line, action: 'not-planned', reason, partial: false, issues };
}

async function planned(client: GatewayClient, candidate: Candidate, parent?: string): Promise<PlanItem> {
  const { definition, target } = candidate;
  const { reading } = definition;
  const file = draftOf(definition);
  const { namePath } = await client.describe(target);
  if (
    definition.id === undefined &&
    file.unread.some(
      (path) =>
        isWithin(namePath, path) && (path === namePath || getAt(file.document, namePath) === undefined),
    )
  )
    throw new NotPlanned('Its name cannot be worked out from these files.');

  const { place, id, remark } = await placementOf(client, candidate, parent);
  const resource = addressPath({ ...place, id });
  const [kind, live] = await Promise.all([
    client.describe(target, place.parent),
    id === undefined ? undefined : client.send('GET', `resources/${resource}`),
  ]);
  const { draft, notes } = draftFor(kind, file, live);
  const base = live?.document;
  const {
    request,
    digest: _digest,
    changeDigest: _changeDigest,
    applyDenied: _applyDenied,
    ...plan
  } = await client.plan(live ? 'PUT' : 'POST', resource, { base, draft });

  // The file does set these, to something that is not read or not sent, so their absence is no fault of it.
  const unsent = [
    ...reading.unresolved,
    ...file.notes
      .map(({ path }) => path)
      .filter((path) => reading.isHidden(path) && getAt(definition.document, path) !== undefined),
  ];
  const isExcused = (issue: Issue): boolean =>
    isError(issue) &&
    getAt(draft, issue.path) === undefined &&
    unsent.some((path) => overlaps(path, issue.path));
  const issues = plan.issues.map((issue): Issue =>
    isExcused(issue)
      ? {
          ...issue,
          severity: 'warning',
          message: 'Planned without this value, so the provider was not asked.',
        }
      : issue,
  );
  const remarks: Note[] = remark === undefined ? [] : [{ path: '', severity: 'warning', message: remark }];

  const isChanged = !live || request !== null || plan.changes.length > 0;
  const machines =
    kind.choosesMachines && isChanged && !issues.some(isError)
      ? await client
          .send('POST', `machines/${addressPath(place)}/comparison`, {
            body: { before: base, after: draft, id },
          })
          .catch((error: unknown) => {
            if (!(error instanceof Refusal)) throw error;
            remarks.push({
              path: '',
              severity: 'warning',
              message: `Machines and cost were not compared. ${error.message}`,
            });
            return undefined;
          })
      : undefined;
  return {
    name: file.name,
    kind: kind.title,
    file: file.file,
    line: file.line,
    resource,
    action: live ? (isChanged ? 'update' : 'none') : 'create',
    partial: file.unread.length > 0 || issues.some((issue, index) => issue !== plan.issues[index]),
    plan: { ...plan, issues, changes: plan.changes.map((change) => withoutHidden(kind.schema, change)) },
    machines,
    issues: [...remarks, ...notes, ...issues].map((issue) => ({
      line: reading.lineOf(issue.path),
      ...issue,
    })),
  };
}

/** Asks the gateway for the plan of one definition, as a dry run. */
export async function planItem(
  client: GatewayClient,
  candidate: Candidate,
  parent?: string,
): Promise<PlanItem> {
  const { definition } = candidate;
  try {
    return await planned(client, candidate, parent);
  } catch (error) {
    if (!(error instanceof NotPlanned || error instanceof Refusal)) throw error;
    const { reading } = definition;
    const issues = error instanceof Refusal ? (error.problem.issues ?? []) : [];
    const located = issues.map((issue) => ({ ...issue, line: reading.lineOf(issue.path) }));
    return notPlanned(definition, error.message, [...reading.notes, ...located]);
  }
}
