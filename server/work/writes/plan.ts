import { addressPath, type Address } from '#core/address.ts';
import type { NodeList } from '#core/api/resources.ts';
import type { Change, Consequences, Plan } from '#core/api/writes.ts';
import { gravest } from '#core/impact/assess.ts';
import { consequencesOf, reachesNodes } from '#core/impact/consequences.ts';
import { reachOf, type Cause } from '#core/impact/reach.ts';
import { isError, type Issue } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import { overlaps, type Pointer } from '#core/pointer.ts';
import type { Secrecy } from '#core/schema-node.ts';
import type { Impact } from '#core/schema/annotations.ts';
import { isFailure } from '#providers/kit/errors.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import type { Prepared, Stored } from '#providers/provider.ts';
import { unsettledWrites } from '#server/state/history/unsettled.ts';
import { hiddenFrom } from '#server/base/access/caller.ts';
import { asGatewayError, isUnexpected } from '#server/base/gateway-error.ts';
import { createYielder } from '#server/base/in-slices.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { replacedBy } from '#server/work/policies/judge.ts';
import { resourceFor } from '../reads/present.ts';
import { withAdapterFacts } from './adapter-facts.ts';
import { hashOf, type Context, type Settings } from './context.ts';
import { brokenPolicies } from './policy-step.ts';
import { causeIfSpared, changeIfSpared } from './spared.ts';
import { reviewedStranding, withHeldNodes, workloadsFor } from './workload-step.ts';

/** A review goes on without the nodes after this long. */
const NODES_MAX_WAIT_MS = 5000;

/** A write worked out against one fresh read. */
export interface Proposal<Sent> {
  current?: Stored;
  /** The current document and the one that the write should leave, with placeholders for their stored secrets. */
  withPlaceholders?: JsonObject;
  intended?: JsonObject;
  /** For a create: the ids of the resources that have its name already. */
  namesakes?: string[];
  /** For a create: the id of the deleted resource that it brings back. */
  restores?: string;
  differsAt?: Plan['differsAt'];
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
  plan: Redacted<Plan>;
  /** The plan's changes, without what `level` hides. */
  changesAt: (level: Secrecy) => Change[];
  /** The digests of the reviews that this plan keeps to. */
  digests: string[];
  prepared?: Prepared<Sent>;
}

/** The one plan that the review shows and that the write follows. */
export async function planOf<Sent>(
  context: Context,
  { action, address }: { action: string; address: Address },
  proposal: Proposal<Sent>,
): Promise<Planned<Sent>> {
  const { sources, actor, place, kind, schema, redactor } = context;
  const yieldIfDue = createYielder();
  const ownIssues = [...proposal.settings.issues, ...proposal.issues];
  const { prepared, issues: theirIssues } = ownIssues.some(isError)
    ? { issues: [] }
    : await consult(proposal);
  const issues = [
    ...ownIssues,
    ...theirIssues.map((issue) => ({ ...issue, message: redactor.text(issue.message) })),
  ];

  const overall = prepared?.effect ?? (proposal.presumed && { impact: proposal.presumed });
  const ofFields = proposal.causes.map((cause) => causeIfSpared(cause, prepared));
  const causes = overall ? [...ofFields, { impact: overall.impact, effect: overall }] : ofFields;
  const impact = gravest(causes.map((cause) => cause.impact));
  const known: Partial<Record<Secrecy, Change[]>> = {};
  const changesAt = (level: Secrecy): Change[] =>
    (known[level] ??= proposal
      .changes(level, impact)
      .map((change) => withEffect(changeIfSpared(change, prepared), prepared?.effect)));
  await yieldIfDue();
  // An editor must be able to review a script. A proposer sees no more than a viewer.
  const level = hiddenFrom(actor, address);
  const changes = redactCopies(changesAt(level), redactor.typed);
  await yieldIfDue();
  const allCauses = withAdapterFacts(context, address, causes, prepared);
  const { leaving, replacedNodes, ...forNodes } = await consequencesFor(context, action, proposal, allCauses);
  const workloads =
    prepared &&
    (await workloadsFor(context, { action, address }, proposal, {
      leaving,
      touchesNodes: impact !== 'none',
    }));
  const consequences = withHeldNodes(forNodes, workloads);
  const policies = !proposal.prepare
    ? []
    : await brokenPolicies(context, { action, address }, proposal, {
        impact,
        disruptive: consequences.disruptive,
        replacedNodes,
        changes: changesAt('sensitive'),
        options: proposal.settings.visible,
        workloads,
      });

  await yieldIfDue();
  // Only what the review shows goes in: no secret, no version, no count of nodes that come and go.
  const reviewed = changes.map((change) => [
    change.path,
    change.impact,
    change.hidden ?? [change.before ?? null, change.after ?? null],
  ]);
  const facts = [
    addressPath(address),
    action,
    reviewed,
    impact,
    consequences.disruptive,
    proposal.settings.visible,
    ...reviewedStranding(workloads),
  ];
  const warnedDigest = hashOf([...facts, 'unsettled']);
  const { unsettled, notices: doubts } = await unsettledWrites(sources.history, address);
  const changeDigest = hashOf(facts);
  const digest = unsettled.length > 0 ? warnedDigest : changeDigest;

  const { current } = proposal;
  const notices = current ? resourceFor(sources, actor, place, schema, current).notices : [];
  const isChanged = (path: Pointer): boolean => changes.some((change) => overlaps(path, change.path));
  const { parentTitle } = kind.summary;
  const hasOptions =
    Object.keys(proposal.settings.visible).length > 0 && !proposal.settings.issues.some(isError);
  // A request's body holds the whole document, sensitive text included.
  const body = level === 'secrets' ? prepared?.request.body : undefined;
  const request = prepared ? redactor.request({ ...prepared.request, body }) : null;
  return {
    proposal,
    plan: holdsNoSecret({
      target: {
        connection: place.connection,
        parentTitle,
        parentName: sources.estate.parentName(place),
        ...sources.estate.clusters.of(address),
      },
      changes,
      impact,
      consequences: { ...consequences, disruptive: consequences.disruptive || unsettled.length > 0 },
      workloads,
      notices: [...doubts, ...notices.filter(({ path }) => path === undefined || !isChanged(path))],
      unsettled,
      differsAt: proposal.differsAt,
      issues,
      policies,
      options: hasOptions ? redactCopies(proposal.settings.visible, redactor.typed) : undefined,
      request,
      digest,
      changeDigest,
    }),
    changesAt,
    // Whoever accepted that an earlier write may land need not look again once that is settled.
    digests: [digest, warnedDigest],
    prepared: issues.some(isError) ? undefined : prepared,
  };
}

/** A field that is behind the adapter's effect must not read as milder than that. */
function withEffect(change: Change, effect: Prepared<unknown>['effect']): Change {
  const isBehind = effect?.paths?.some((path) => overlaps(change.path, path));
  if (!effect || !isBehind || gravest([change.impact, effect.impact]) === change.impact) return change;
  return { ...change, impact: effect.impact, note: effect.note, likely: effect.likely };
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

/** `leaving` are the nodes that it may replace or remove. */
async function consequencesFor(
  { kind, redactor, log }: Context,
  action: string,
  { current, intended }: Proposal<unknown>,
  causes: Cause[],
): Promise<Consequences & { leaving: string[]; replacedNodes?: number }> {
  const deleting = action === 'delete';
  if (!current || !causes.some(reachesNodes))
    return { ...consequencesOf(causes, { deleting }), leaving: [], replacedNodes: replacedBy(causes) };

  const reasonOf = (error: unknown): string => {
    if (isUnexpected(error)) log.withError(error).error('The nodes could not be read');
    return asGatewayError(error).message;
  };
  const without = (unavailable: string): NodeList => ({ items: [], unavailable });
  const listed = kind.nodes?.(current).catch((error: unknown) => without(reasonOf(error)));
  // Deletes and actions go at their own pace.
  const paced = intended && kind.pace?.(current, intended).catch((error: unknown) => void reasonOf(error));
  const [nodes = without('The provider is slow to answer.'), pace] = await Promise.all([
    listed
      ? waitAtMost(NODES_MAX_WAIT_MS, listed)
      : without('The provider does not report them for this kind.'),
    paced && waitAtMost(NODES_MAX_WAIT_MS, paced),
  ]);
  const consequences = consequencesOf(causes, { deleting, nodes, pace });
  const replacing = causes.filter(({ impact }) => impact === 'replaces-nodes');
  const notes = consequences.notes.map((note) => redactor.text(note));
  const leaving = reachOf(replacing, nodes.items).names;
  const replacedNodes = replacedBy(causes, nodes.unavailable === undefined ? leaving : undefined);
  return { ...consequences, notes, leaving, replacedNodes };
}
