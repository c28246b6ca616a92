import { setTimeout as sleep } from 'node:timers/promises';
import { addressPath, type Address } from '#core/address.ts';
import type { NodeList } from '#core/api/resources.ts';
import type { Change, Consequences, Plan } from '#core/api/writes.ts';
import { gravest } from '#core/impact/assess.ts';
import { consequencesOf, reachesNodes } from '#core/impact/consequences.ts';
import type { Cause } from '#core/impact/reach.ts';
import { isError, type Issue } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import type { Secrecy } from '#core/schema-node.ts';
import type { Impact } from '#core/schema/annotations.ts';
import { isFailure } from '#providers/kit/errors.ts';
import type { Prepared, Stored } from '#providers/provider.ts';
import { asProblemError } from '../http/problem.ts';
import { traceOf } from '../log.ts';
import { strikeUnmistakable } from '../resources/copies.ts';
import { hashOf, type Context, type Settings } from './context.ts';

/** A review goes on without the nodes after this long. */
const NODES_PATIENCE_MS = 5000;

/** A write worked out against one fresh read. */
export interface Proposal<Sent> {
  current?: Stored;
  /** The current document and the one that the write should leave, their stored secrets sealed. */
  sealed?: JsonObject;
  intended?: JsonObject;
  /** For a create: the ids of the resources that have its name already. */
  namesakes?: string[];
  settings: Settings;
  issues: Issue[];
  /** What changes, without what `level` hides, given the impact of the whole write where it has one. */
  changes(level: Secrecy, impact: Impact): Change[];
  causes: Cause[];
  /** The impact of the whole write, unless the adapter knows better. An update has none beyond its `causes`. */
  presumed?: Impact;
  /** Absent when there is nothing to send. */
  prepare?: () => Promise<Prepared<Sent>>;
}

/** Absent `prepared` means that there is an error or nothing to send. */
export interface Planned<Sent> {
  proposal: Proposal<Sent>;
  plan: Plan;
  prepared?: Prepared<Sent>;
}

/** The one plan that the review shows and that the write follows. */
export async function planOf<Sent>(
  context: Context,
  { action, address }: { action: string; address: Address },
  proposal: Proposal<Sent>,
): Promise<Planned<Sent>> {
  const { discretion } = context;
  const ownIssues = [...proposal.settings.issues, ...proposal.issues];
  const { prepared, issues: theirIssues } = ownIssues.some(isError)
    ? { issues: [] }
    : await consult(proposal);
  const issues = [
    ...ownIssues,
    ...theirIssues.map((issue) => ({ ...issue, message: discretion.strike(issue.message) })),
  ];

  const overall = prepared?.effect ?? (proposal.presumed && { impact: proposal.presumed });
  const causes = overall
    ? [...proposal.causes, { impact: overall.impact, effect: overall }]
    : proposal.causes;
  const impact = gravest(causes.map((cause) => cause.impact));
  // Only an editor gets a plan, and must be able to review a script.
  const changes = strikeUnmistakable(proposal.changes('secrets', impact), discretion.typed);
  const consequences = await foresee(context, action, proposal, causes);

  // Only what the review shows goes in: no secret, no version, no count of nodes that come and go.
  const reviewed = changes.map((change) => [
    change.path,
    change.impact,
    change.hidden ?? [change.before ?? null, change.after ?? null],
  ]);
  const digest = hashOf([
    addressPath(address),
    action,
    reviewed,
    impact,
    consequences.disruptive,
    proposal.settings.visible,
  ]);
  const request = prepared ? discretion.show(prepared.request) : null;
  return {
    proposal,
    plan: { changes, impact, consequences, issues, request, digest },
    prepared: issues.some(isError) ? undefined : prepared,
  };
}

/** The adapter's request, and what the adapter and the provider's own dry run have against it. */
async function consult<Sent>({
  prepare,
}: Proposal<Sent>): Promise<{ prepared?: Prepared<Sent>; issues: Issue[] }> {
  let prepared: Prepared<Sent> | undefined;
  try {
    prepared = await prepare?.();
    const issues = prepared?.issues ?? [];
    const rehearsed = issues.some(isError) ? undefined : await prepared?.rehearse?.();
    return { prepared, issues: [...issues, ...(rehearsed ?? [])] };
  } catch (error) {
    if (!isFailure(error, 'invalid')) throw error;
    const { issues, message } = error;
    return {
      prepared,
      issues: issues.some(isError) ? issues : [...issues, { path: '', message, severity: 'error' }],
    };
  }
}

async function foresee(
  { kind, discretion, log }: Context,
  action: string,
  { current, intended }: Proposal<unknown>,
  causes: Cause[],
): Promise<Consequences> {
  const deleting = action === 'delete';
  if (!current || !causes.some(reachesNodes)) return consequencesOf(causes, { deleting });

  const orElse = <Answer>(
    asked: Promise<Answer> | undefined,
    otherwise: (reason: string) => Answer,
  ): Promise<Answer> => {
    const answered = asked?.catch((error: unknown) => {
      const { status, message } = asProblemError(error);
      if (status === 500)
        log.error({ err: discretion.strike(traceOf(error)) }, 'The nodes could not be read');
      return otherwise(message);
    });
    return Promise.race([
      answered ?? otherwise('The provider does not report them for this kind.'),
      sleep(NODES_PATIENCE_MS, otherwise('The provider is slow to answer.'), { ref: false }),
    ]);
  };
  const [nodes, pace] = await Promise.all([
    orElse<NodeList>(kind.nodes?.(current), (unavailable) => ({ items: [], unavailable })),
    // Deletes and actions go at their own pace.
    orElse(intended && kind.pace?.(current, intended), () => undefined),
  ]);
  const consequences = consequencesOf(causes, { deleting, nodes, pace });
  return { ...consequences, notes: consequences.notes.map((note) => discretion.strike(note)) };
}
