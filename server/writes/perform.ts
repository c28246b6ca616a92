import { addressPath, type Address } from '#core/address.ts';
import { isError } from '#core/issue.ts';
import type { Json } from '#core/json.ts';
import { isFailure, ProviderError } from '#providers/kit/errors.ts';
import type { Prepared, Stored } from '#providers/provider.ts';
import type { Entry } from '../history/entry.ts';
import { noticeChange } from '../history/notice.ts';
import { settle } from '../history/settle.ts';
import { ProblemError } from '../http/problem.ts';
import { traceOf } from '../log.ts';
import { readAfresh, type Context, type WriteCall } from './context.ts';
import { earlierSuccess, idempotencyOf } from './idempotency.ts';
import { Journal } from './journal.ts';
import { planOf, type Planned, type Proposal } from './plan.ts';
import { savedResource } from './read-back.ts';

/** How often a conditional write is planned again when someone else keeps getting in first. */
const MOST_ATTEMPTS = 5;

/** What differs between a create, an update, a delete and an action. */
export interface Write<Sent> {
  action: string;
  /** A create has its name for an id. */
  address: Address;
  /** Reads afresh. It is called again when the provider finds the write stale. */
  propose(): Promise<Proposal<Sent>>;
  /** Reads back and closes the entry. It must not fail for want of a provider: the write has landed. */
  conclude(sent: Sent, planned: Planned<Sent>, journal: Journal): Promise<Response>;
  /** For a POST, which an `Idempotency-Key` makes safe to repeat. */
  repeatable?: { request: Json; replay(earlier: Entry): Promise<Response> };
}

/** The road that every write travels. A dry run leaves it after the plan. */
export async function perform<Sent>(
  call: WriteCall,
  context: Context,
  write: Write<Sent>,
): Promise<Response> {
  async function plan(): Promise<Planned<Sent>> {
    if (context.failure !== undefined) throw context.failure;
    return planOf(context, write, await write.propose());
  }
  if (call.query.dryRun) return Response.json((await whileStale(plan)).plan);

  const { locks } = context.services.store;
  const { action, address, repeatable } = write;
  const idempotency = repeatable && idempotencyOf(call, [addressPath(address), action, repeatable.request]);
  const run = (): Promise<Response> =>
    locks.hold(addressPath(address), async () => {
      const journal = new Journal(context, { action, address, note: call.body.note, idempotency });
      try {
        return await whileStale(async () =>
          carryOut(context, write, await plan(), journal, call.body.digest),
        );
      } catch (error) {
        await journal.ended(error);
        throw error;
      }
    });
  if (!idempotency) return run();
  return locks.hold(`key ${idempotency.key}`, async () => {
    const earlier = await earlierSuccess(context, address, idempotency);
    return earlier ? repeatable.replay(earlier) : run();
  });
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

async function carryOut<Sent>(
  context: Context,
  write: Write<Sent>,
  planned: Planned<Sent>,
  journal: Journal,
  reviewedDigest: string | undefined,
): Promise<Response> {
  const { plan, prepared, proposal } = planned;
  journal.planned(planned);
  const errors = plan.issues.filter(isError);
  if (errors.length > 0) {
    const count = errors.length === 1 ? 'one error' : `${errors.length} errors`;
    throw new ProblemError(422, 'invalid', `Nothing was written: the request has ${count}.`, {
      issues: plan.issues,
    });
  }
  if (reviewedDigest !== undefined && reviewedDigest !== plan.digest) {
    const detail = 'The changes or their impact are no longer those that were reviewed. Nothing was written.';
    throw new ProblemError(409, 'plan-changed', detail, { plan });
  }
  if (!prepared) return leaveUnchanged(context, write.address, proposal.current, journal);

  if (!journal.isOpen) await bringHistoryUpToDate(context, write.address, proposal.current);
  await journal.intend(proposal.namesakes);
  context.discretion.rememberIn(context.typedSecrets);
  return write.conclude(await send(context, prepared), planned, journal);
}

async function leaveUnchanged(
  context: Context,
  { id }: Address,
  current: Stored | undefined,
  journal: Journal,
): Promise<Response> {
  if (journal.isOpen) await journal.succeeded({ detail: 'Someone else had just made the same changes.' });
  return Response.json(savedResource(context, current ?? (await readAfresh(context, id))));
}

/** Whatever happened before this write must not be taken for part of it. */
async function bringHistoryUpToDate(
  { services, schema, log }: Context,
  address: Address,
  current: Stored | undefined,
): Promise<void> {
  try {
    await settle(services, address, { lastChance: true });
    const indexed = services.estate.entry(address)?.stored;
    if (current) await noticeChange(services, { address, schema, indexed, current });
  } catch (error) {
    log.warn({ err: error }, 'History could not be brought up to date before a write');
  }
}

/** Only a clear refusal shows that nothing was written. An answer that cannot be understood does not. */
async function send<Sent>({ log, discretion }: Context, prepared: Prepared<Sent>): Promise<Sent> {
  try {
    return await prepared.send();
  } catch (cause) {
    if (isFailure(cause, 'bad-reply'))
      throw new ProviderError('bad-reply', cause.message, { outcomeUnknown: true, cause });
    if (cause instanceof ProviderError) throw cause;
    log.error({ err: discretion.strike(traceOf(cause)) }, 'Unexpected error while sending a write');
    throw new ProviderError('bad-reply', "The provider's answer could not be read.", {
      outcomeUnknown: true,
    });
  }
}
