import type { Address } from '#core/address.ts';
import type { Notice } from '#core/api/resources.ts';
import type { Plan } from '#core/api/writes.ts';
import { joinWords } from '#core/validation/wording.ts';
import type { History } from './history.ts';

const UNREADABLE: Notice = {
  severity: 'warning',
  title: 'History cannot be read',
  message: 'It is not known whether an earlier write may still land. Nothing can be saved until it is back.',
};

/** The writes to a resource that got no answer and may yet land, and the words that say so. */
export async function unsettledWrites(
  history: History,
  address: Address,
): Promise<Pick<Plan, 'unsettled' | 'notices'>> {
  const entries = await history.unsettled(address).catch(() => undefined);
  if (!entries) return { unsettled: [], notices: [UNREADABLE] };

  const unsettled = entries
    .filter(({ outcome }) => outcome === 'unknown')
    .map(({ id, at, actor, action }) => ({ id, at, actor, action }));
  if (unsettled.length === 0) return { unsettled, notices: [] };
  const writes = joinWords(
    [...new Set(unsettled.map(({ actor, action }) => `the ${action} by ${actor}`))],
    'and',
  );
  const message = `The provider did not answer ${writes}. It may still land, and undo what is saved now. This is usually settled within a minute.`;
  return {
    unsettled,
    notices: [{ severity: 'warning', title: 'An earlier write has no known outcome', message }],
  };
}
