import type { Address } from '#core/address.ts';
import type { WithinChange } from '../writes/context.ts';
import type { ChangeRequest } from '../writes/request.ts';
import { unpack } from './encryption.ts';
import { isOpen, type ChangeRecord } from './record.ts';
import type { ChangeSources } from './sources.ts';

export type OtherWrites = NonNullable<WithinChange['alongside']>;

export const ALONE: OtherWrites = async () => [];

/** Lets each item of a change be judged with what the others leave. A request is read only when wanted, and once. */
export function otherWrites<Each extends { address: Address }>(
  all: Each[],
  requestOf: (each: Each) => Promise<ChangeRequest | undefined>,
): OtherWrites {
  const requests = new Map<Each, Promise<ChangeRequest | undefined>>();
  return async (isWanted) => {
    const writes: Awaited<ReturnType<OtherWrites>> = [];
    for (const each of all.filter(({ address }) => isWanted(address))) {
      // An item that cannot be planned changes nothing, and says so itself.
      if (!requests.has(each))
        requests.set(
          each,
          requestOf(each).catch(() => undefined),
        );
      const request = await requests.get(each);
      if (request && request.type !== 'action')
        writes.push({ target: request.target, draft: request.type === 'delete' ? undefined : request.draft });
    }
    return writes;
  };
}

/** What has been applied already is in the index. */
export const openWrites = (
  { store, config }: Pick<ChangeSources, 'config' | 'store'>,
  { head, items }: ChangeRecord,
): OtherWrites =>
  otherWrites(items.filter(isOpen), async (item) =>
    unpack(config.auth.secret, await store.request(head, item)),
  );
