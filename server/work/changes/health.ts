import type { State } from '#core/api/resources.ts';
import { asGatewayError } from '#server/base/gateway-error.ts';
import type { Item } from './record.ts';
import type { ChangeSources } from './sources.ts';

const ILL_HEALTH: Record<State, number> = { ready: 0, pending: 1, unknown: 1, failing: 2, deleting: 2 };
const MOST_NAMED = 5;

export interface HealthDecline {
  /** "web is failing, and was ready". */
  sentence: string;
  /** Waiting will not help. A resource that is reconciling or cannot be read may yet be fine. */
  isFinal: boolean;
}

/** Reads applied items afresh, and says which are less healthy than before. A new resource has to be ready. */
export async function declineAmong(
  { estate, pacer }: Pick<ChangeSources, 'estate' | 'pacer'>,
  items: Item[],
): Promise<HealthDecline | undefined> {
  const remaining = items.filter(({ action }) => action !== 'delete');
  const found = await pacer.map(
    remaining,
    async ({ address, name, stateBefore }): Promise<HealthDecline[]> => {
      const where = `${name} (${address.connection})`;
      try {
        const { state } = (await estate.read(address)).status;
        if (ILL_HEALTH[state] <= ILL_HEALTH[stateBefore ?? 'ready']) return [];
        const before = stateBefore ? `, and was ${stateBefore}` : '';
        return [
          { sentence: `${where} is ${state}${before}`, isFinal: ILL_HEALTH[state] === ILL_HEALTH.failing },
        ];
      } catch (error) {
        const isGone = asGatewayError(error).code === 'not-found';
        return [{ sentence: `${where} ${isGone ? 'is gone' : 'cannot be read'}`, isFinal: isGone }];
      }
    },
  );
  const declines = found.flat().toSorted((a, b) => Number(b.isFinal) - Number(a.isFinal));
  if (!declines[0]) return undefined;
  const named = declines
    .slice(0, MOST_NAMED)
    .map(({ sentence }) => sentence)
    .join('; ');
  const more = declines.length > MOST_NAMED ? `; and ${declines.length - MOST_NAMED} more` : '';
  return { sentence: `${named}${more}`, isFinal: declines[0].isFinal };
}
