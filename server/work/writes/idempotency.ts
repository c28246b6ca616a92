import type { Address } from '#core/address.ts';
import type { Json } from '#core/json.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Caller } from '#server/base/access/caller.ts';
import type { StoredEntry } from '#server/state/history/entry.ts';
import { tryToSettle } from '#server/state/history/settle.ts';
import { badRequest, GatewayError } from '#server/base/gateway-error.ts';
import { storeUnavailable } from '#server/base/store/unavailable.ts';
import { hashOf, type Context } from './context.ts';

const LONGEST_KEY = 255;

type Idempotency = NonNullable<StoredEntry['idempotency']>;

/** `request` says what is asked for, without any hidden value. A key belongs to one caller. */
export function idempotencyOf(
  actor: Caller,
  key: string | undefined,
  request: Json,
): Idempotency | undefined {
  if (key === undefined) return undefined;
  if (key === '' || key.length > LONGEST_KEY)
    throw badRequest(`An Idempotency-Key must have 1 to ${LONGEST_KEY} characters.`);
  return { key: hashOf([actor.subject, key]), request: hashOf(request) };
}

export const keyReused = (): GatewayError =>
  new GatewayError('idempotency-key-reused', 'This Idempotency-Key was used for a different request.', {
    issues: [{ path: '', message: 'Send a new Idempotency-Key with a new request.', severity: 'error' }],
  });

/** The entry of the same request if it has succeeded already. One that was refused or failed may be tried again. */
export async function earlierSuccess(
  { sources, log }: Context,
  address: Address,
  { key, request }: Idempotency,
): Promise<StoredEntry | undefined> {
  const find = (): Promise<StoredEntry | undefined> =>
    sources.history
      .withKey(address, key)
      .catch((error: unknown) => Promise.reject(storeUnavailable(log, error)));
  let earlier = await find();
  if (earlier && earlier.idempotency?.request !== request) throw keyReused();
  if (earlier?.unsettled) {
    await tryToSettle(sources, earlier.resource, log);
    earlier = await find();
  }
  if (!earlier || earlier.outcome === 'succeeded') return earlier;
  throw new ProviderError(
    'bad-reply',
    'This request was sent before and got no clear answer, so it was not sent again.',
    {
      outcomeUnknown: true,
    },
  );
}
