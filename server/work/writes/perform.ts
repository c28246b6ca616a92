import { addressPath, type Address } from '#core/address.ts';
import type { SavedResource } from '#core/api/resources.ts';
import type { WriteExtras } from '#core/api/writes.ts';
import { isError } from '#core/issue.ts';
import type { Json } from '#core/json.ts';
import { isFailure, ProviderError } from '#providers/kit/errors.ts';
import type { Prepared, Stored } from '#providers/provider.ts';
import type { StoredEntry } from '#server/state/history/entry.ts';
import { reconcile, settle } from '#server/state/history/settle.ts';
import { GatewayError } from '#server/base/gateway-error.ts';
import { withoutOthersPools } from '../workloads/present.ts';
import { readAfresh, type Context } from './context.ts';
import { earlierSuccess, idempotencyOf } from './idempotency.ts';
import { Journal } from './journal.ts';
import { planOf, type Planned, type Proposal } from './plan.ts';
import { enforcePolicies } from './policy-step.ts';
import { savedResource } from './read-back.ts';

/** How often a conditional write is planned again when someone else keeps getting in first. */
const MOST_ATTEMPTS = 5;

/** What differs between a create, an update, a delete and an action. */
export interface Write<Sent = unknown, Result = unknown> {
  action: string;
  /** A create has its name for an id. */
  address: Address;
  /** Held as well as the address's own. */
  extraLock?: string;
  /** Reads afresh. It is called again when the provider finds the write stale. */
  propose(purpose: 'plan' | 'apply'): Promise<Proposal<Sent>>;
  /** Reads back and closes the entry. It must not fail for want of a provider: the write has landed. */
  conclude(sent: Sent, planned: Planned<Sent>, journal: Journal): Promise<Result>;
  /** For a write that an idempotency key makes safe to repeat. `request` holds no hidden value. */
  repeatable?: { key: string | undefined; request: Json; replay(earlier: StoredEntry): Promise<Result> };
}

async function planAfresh(
  context: Context,
  write: Write,
  purpose: 'plan' | 'apply',
): Promise<Planned<unknown>> {
  if (context.failure !== undefined) throw context.failure;
  return planOf(context, write, await write.propose(purpose));
}

export function planWrite(context: Context, write: Write): Promise<Planned<unknown>> {
  return whileStale(() => planAfresh(context, write, 'plan'));
}

export function applyWrite(context: Context, write: Write, { note, digest }: WriteExtras): Promise<unknown> {
  const { locks } = context.sources;
  const { action, address, extraLock, repeatable } = write;
  const idempotency =
    repeatable &&
    idempotencyOf(context.actor, repeatable.key, [addressPath(address), action, repeatable.request]);
  const run = (): Promise<unknown> =>
    locks.hold(addressPath(address), async () => {
      const journal = new Journal(context, { action, address, note, idempotency });
      try {
        return await whileStale(async () =>
          carryOut(context, write, await planAfresh(context, write, 'apply'), journal, digest),
        );
      } catch (error) {
        await journal.ended(error);
        throw error;
      }
    });
  const runOnce = (): Promise<unknown> =>
    idempotency
      ? locks.hold(`key ${idempotency.key}`, async () => {
          const earlier = await earlierSuccess(context, address, idempotency);
          return earlier ? repeatable.replay(earlier) : run();
        })
      : run();
  return extraLock === undefined ? runOnce() : locks.hold(extraLock, runOnce);
}

async function whileStale<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isFailure(error, 'stale') || attempts === MOST_ATTEMPTS) throw error;
    }
  }
}

async function carryOut(
  context: Context,
  write: Write,
  planned: Planned<unknown>,
  journal: Journal,
  reviewedDigest: string | undefined,
): Promise<unknown> {
  const { plan, prepared, proposal } = planned;
  journal.planned(planned);
  const errors = plan.issues.filter(isError);
  if (errors.length > 0) {
    const count = errors.length === 1 ? 'one error' : `${errors.length} errors`;
    throw new GatewayError('invalid', `Nothing was written: the request has ${count}.`, {
      issues: plan.issues,
    });
  }
  if (reviewedDigest !== undefined && !planned.digests.includes(reviewedDigest)) {
    const detail = 'The changes or their impact are no longer those that were reviewed. Nothing was written.';
    throw new GatewayError('plan-changed', detail, { plan: withoutOthersPools(context.actor, plan) });
  }
  enforcePolicies(context, plan.policies);
  if (!prepared) return leaveUnchanged(context, write.address, proposal.current, journal);

  const isFirstTry = !journal.isOpen;
  if (isFirstTry) await bringHistoryUpToDate(context, write.address, proposal.current);
  const entry = await journal.intend(proposal);
  if (isFirstTry) await context.change?.beforeSend?.(entry);
  context.redactor.rememberIn(context.typedSecrets);
  return write.conclude(await send(context, prepared), planned, journal);
}

async function leaveUnchanged(
  context: Context,
  { id }: Address,
  current: Stored | undefined,
  journal: Journal,
): Promise<SavedResource> {
  if (journal.isOpen) await journal.succeeded({ detail: 'Someone else had just made the same changes.' });
  return savedResource(context, current ?? (await readAfresh(context, id)));
}

/** Whatever happened before this write must not be taken for part of it. */
async function bringHistoryUpToDate(
  { sources, schema, log }: Context,
  address: Address,
  current: Stored | undefined,
): Promise<void> {
  try {
    const indexed = sources.estate.indexed(address)?.stored;
    await (current ? reconcile(sources, { address, schema, indexed, current }) : settle(sources, address));
  } catch (error) {
    log.withError(error).warn('History could not be brought up to date before a write');
  }
}

/** Only a clear refusal shows that nothing was written. An answer that cannot be understood does not. */
async function send<Sent>({ log }: Context, prepared: Prepared<Sent>): Promise<Sent> {
  try {
    return await prepared.send();
  } catch (cause) {
    if (isFailure(cause, 'bad-reply'))
      throw new ProviderError('bad-reply', cause.message, { outcomeUnknown: true, cause });
    if (cause instanceof ProviderError) throw cause;
    log.withError(cause).error('Unexpected error while sending a write');
    throw new ProviderError('bad-reply', "The provider's answer could not be read.", {
      outcomeUnknown: true,
    });
  }
}
