import type { Address } from '#core/address.ts';
import type { Delivery } from '#core/api/changes.ts';
import type { Plan } from '#core/api/writes.ts';
import { isError } from '#core/issue.ts';
import { isDenied } from '#core/policies.ts';
import { roleAt, type Caller } from '#server/base/access/caller.ts';
import { GatewayError, invalid, type ErrorCode } from '#server/base/gateway-error.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactError } from '#server/base/redaction/values.ts';
import type { WithinChange } from '../writes/context.ts';
import type { ChangeRequest } from '../writes/request.ts';
import type { Review } from '../writes/review.ts';
import { openWrites, type OtherWrites } from './other-writes.ts';
import { costOf, comparedMachines, readNodesOf } from './cost.ts';
import type { ProgressOptions } from './pacing.ts';
import {
  isAtRest,
  isOpen,
  now,
  restingStateOf,
  type ChangeRecord,
  type ChangeHead,
  type Item,
  type ItemVerdict,
} from './record.ts';
import { unpack } from './encryption.ts';
import { withFiles, type GitReview } from './pull-requests/review.ts';
import type { ChangeSources } from './sources.ts';

export type ReviewSources = Pick<
  ChangeSources,
  'catalog' | 'connections' | 'estate' | 'git' | 'usages' | 'writer'
>;
export type ReplanSources = ReviewSources & Pick<ChangeSources, 'config' | 'store'>;

/** The resource is gone, or someone else has changed the same fields. */
const OVERTAKEN: ErrorCode[] = ['not-found', 'conflict'];

export function withinChange(author: Caller, target: Partial<Address>, alongside: OtherWrites): WithinChange {
  return {
    approved: false,
    author: { subject: author.subject, role: roleAt(author, target) ?? 'viewer' },
    alongside,
  };
}

/** What the items of one change are planned with. */
export interface ItemContext {
  delivery: Delivery;
  alongside: OtherWrites;
}

/** Plans as an editor would see it, since an editor approves it. Policies still judge the author. */
export async function review(
  sources: ReviewSources,
  author: Caller,
  request: ChangeRequest,
  { delivery, alongside }: ItemContext,
): Promise<GitReview> {
  const asEditor: Caller = {
    ...author,
    grants: author.grants.map(({ scope }) => ({ role: 'editor', scope })),
  };
  const found = await sources.writer.review(
    asEditor,
    request,
    withinChange(author, request.target, alongside),
  );
  const figures = {
    cost: await costOf(sources, request, found),
    ...(await comparedMachines(sources, request, found)),
  };
  const costed = {
    ...found,
    plan: { ...found.plan, ...figures },
    viewerPlan: { ...found.viewerPlan, ...figures },
  };
  return delivery === 'pull-request' ? withFiles(sources, request, costed) : costed;
}

/** Why a plan cannot be carried out, whoever approves it. */
export function refusalOf({ issues, policies, git }: Plan): GatewayError | undefined {
  const errors = issues
    .filter(isError)
    .map(({ path, message }) => (path === '' ? message : `${path}: ${message}`));
  if (errors.length > 0) return new GatewayError('invalid', errors.slice(0, 3).join(' '), { issues });
  if (!isDenied(policies)) return git?.obstacle === undefined ? undefined : invalid(git.obstacle);
  const denials = policies.filter(({ outcome }) => outcome === 'deny');
  const reasons = denials.map(({ name, message }) => `The policy "${name}" forbids it: ${message}`);
  return new GatewayError('policy-denied', reasons.join(' '), { policies });
}

export function verdictOf({ plan, viewerPlan }: Review): ItemVerdict {
  const obstacle = refusalOf(viewerPlan)?.message;
  const asked = plan.policies.filter(({ outcome }) => outcome === 'approval').map(({ message }) => message);
  return {
    digest: plan.changeDigest,
    isEmpty: plan.request === null && obstacle === undefined ? true : undefined,
    approvalReasons: asked.length > 0 ? asked : undefined,
    obstacle,
  };
}

export type Replanned = { verdict: ItemVerdict } & (
  | { request: ChangeRequest; review: GitReview; failure?: undefined }
  /** Without a `failure`, the item is overtaken: there is nothing left to plan it against. */
  | { request?: undefined; review?: undefined; failure?: GatewayError }
);

/** Plans one stored item against what its provider holds now. */
export async function replan(
  sources: ReplanSources,
  head: ChangeHead,
  item: Item,
  alongside: OtherWrites,
): Promise<Replanned> {
  const packed = await sources.store.request(head, item);
  try {
    const request = await unpack(sources.config.auth.secret, packed);
    const fresh = await review(sources, head.author, request, { delivery: head.delivery, alongside });
    return { request, review: fresh, verdict: verdictOf(fresh) };
  } catch (error) {
    const failure = redactError(error, sources.git.credentials());
    if (OVERTAKEN.includes(failure.code))
      return { verdict: { approvalReasons: item.latest.approvalReasons, obstacle: failure.message } };
    return {
      failure,
      verdict: { ...item.latest, obstacle: `It could not be planned afresh. ${failure.message}` },
    };
  }
}

export interface ReplannedChange {
  record: ChangeRecord;
  /** As an editor sees them, by position. */
  plans: Map<number, Redacted<Plan>>;
}

/** Plans the open items of a change at rest afresh, and stores what was found. */
export async function refresh(
  sources: ReplanSources & Pick<ChangeSources, 'pacer'>,
  { head, items }: ChangeRecord,
  progress: ProgressOptions,
): Promise<ReplannedChange> {
  const plans = new Map<number, Redacted<Plan>>();
  const viewerPlans = new Map<number, Redacted<Plan>>();
  const verdicts = new Map<number, ItemVerdict>();
  const plannedAt = now();
  const alongside = openWrites(sources, { head, items });
  const planOne = async (item: Item): Promise<void> => {
    const { verdict, review: fresh } = await replan(sources, head, item, alongside);
    verdicts.set(item.position, verdict);
    if (!fresh) return;
    plans.set(item.position, fresh.plan);
    viewerPlans.set(item.position, fresh.viewerPlan);
  };
  const open = items.filter(isOpen);
  await readNodesOf(sources, open);
  await sources.pacer.map(open, planOne, progress);

  const edit = (record: ChangeRecord): void => {
    // It was started meanwhile, or someone who began later has stored what they found.
    const isOutdated = !isAtRest(record.head) || record.head.plannedAt > plannedAt;
    for (const item of record.items) {
      const verdict = verdicts.get(item.position);
      if (verdict && isOpen(item) && !isOutdated) item.latest = verdict;
      else viewerPlans.delete(item.position);
    }
    if (isOutdated) return;
    record.head.plannedAt = plannedAt;
    if (record.head.state !== 'stopped') record.head.state = restingStateOf(record);
  };
  return { record: await sources.store.update(head, edit, { plans: viewerPlans }), plans };
}
