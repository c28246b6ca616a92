import { counted } from '#core/form/words.ts';
import { hasStalled, isBehind } from '#core/scheduling/stalls.ts';
import { joinWords } from '#core/validation/wording.ts';
import { asGatewayError } from '#server/base/gateway-error.ts';
import { readRollout } from '../workloads/rollout.ts';
import type { Item } from './record.ts';
import type { ChangeSources } from './sources.ts';

const MOST_NAMED = 5;

export interface Unfinished {
  /** "web (prod) has 3 nodes left to replace". */
  sentence: string;
  /** Some rollout cannot be read, so waiting may never end. */
  isUnreadable: boolean;
}

/** Says whose nodes are still being replaced. `mayNotHaveBegun` allows for the time that a controller takes to notice. */
export async function rolloutsAmong(
  sources: Pick<ChangeSources, 'connections' | 'estate' | 'pacer' | 'pools'>,
  items: Item[],
  mayNotHaveBegun: boolean,
): Promise<Unfinished | undefined> {
  const { connections, estate, pacer } = sources;
  const remaining = items.filter(({ action }) => action !== 'delete');
  const found = await pacer.map(remaining, async ({ address, name, replacesNode }): Promise<Unfinished[]> => {
    const says = (words: string, isUnreadable = false): Unfinished[] => [
      { sentence: `${name} (${address.connection}) ${words}`, isUnreadable },
    ];
    try {
      const [kind, current] = await Promise.all([connections.kind(address), estate.read(address)]);
      if (!kind.rollout) {
        const running = (await kind.activity?.(current))?.operations.some(({ state }) => state === 'running');
        return running ? says('has a roll under way') : [];
      }
      const { items: nodes, unavailable } = await readRollout(sources, address, kind, current);
      if (unavailable !== undefined) return says('has a rollout that cannot be read', true);
      const behind = nodes.filter(isBehind);
      const left = `${counted(behind.length, 'node')} left`;
      if (behind[0] && hasStalled(behind)) return says(`has stalled with ${left} (${behind[0].reason})`);
      if (behind.length > 0) return says(`has ${left} to replace`);
      return mayNotHaveBegun && nodes.some((node) => node.name === replacesNode)
        ? says('has not begun to replace its nodes')
        : [];
    } catch (error) {
      return says(`has a rollout that cannot be read (${asGatewayError(error).code})`, true);
    }
  });
  const all = found.flat();
  if (all.length === 0) return undefined;
  const sentence = joinWords(
    all.map((each) => each.sentence),
    'and',
    MOST_NAMED,
  );
  return { sentence, isUnreadable: all.some(({ isUnreadable }) => isUnreadable) };
}
