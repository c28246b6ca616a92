import { addressPath, type Address } from '#core/address.ts';
import type { Json } from '#core/json.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Entry } from '../history/entry.ts';
import { settle } from '../history/settle.ts';
import { badRequest, ProblemError } from '../http/problem.ts';
import { storeUnavailable } from '../store/unavailable.ts';
import { hashOf, type Context, type WriteCall } from './context.ts';

const LONGEST_KEY = 255;

type Idempotency = NonNullable<Entry['idempotency']>;

/** `request` says what is asked for, without any hidden value. A key belongs to one caller. */
export function idempotencyOf({ http, caller }: WriteCall, request: Json): Idempotency | undefined {
  const key = http.req.header('Idempotency-Key');
  if (key === undefined) return undefined;
  if (key === '' || key.length > LONGEST_KEY)
    throw badRequest(`An Idempotency-Key must have 1 to ${LONGEST_KEY} characters.`);
  return { key: hashOf([caller.subject, key]), request: hashOf(request) };
}

/** The entry of the same request if it has succeeded already. One that was refused or failed may be tried again. */
export async function earlierSuccess(
  { services, log }: Context,
  address: Address,
  { key, request }: Idempotency,
): Promise<Entry | undefined> {
  const find = (): Promise<Entry | undefined> =>
    services.history
      .withKey(address, key)
      .catch((error: unknown) => Promise.reject(storeUnavailable(log, error)));
  let earlier = await find();
  if (earlier && earlier.idempotency?.request !== request) {
    throw new ProblemError(
      422,
      'idempotency-key-reused',
      'This Idempotency-Key was used for a different request.',
      {
        issues: [{ path: '', message: 'Send a new Idempotency-Key with a new request.', severity: 'error' }],
      },
    );
  }
  if (earlier?.unsettled) {
    const { resource } = earlier;
    await services.store.locks
      .hold(addressPath(resource), () => settle(services, resource))
      .catch((error: unknown) => log.warn({ err: error }, 'History could not settle a write yet'));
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
