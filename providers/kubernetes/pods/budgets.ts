import { isObject, type Json } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { parseRequirements } from '#core/requirements.ts';
import type { PodBudget } from '#core/scheduling/evictions.ts';
import { stringsAt, textAt } from '../../kit/read.ts';
import type { Lists } from './lists.ts';

function podBudgetOf(budget: Json): PodBudget & { namespace: string } {
  const count = (pointer: Pointer): number => Number(getAt(budget, pointer) ?? 0);
  const selector = getAt(budget, '/spec/selector');
  const labels = Object.entries(stringsAt(selector, '/matchLabels'));
  return {
    namespace: textAt(budget, '/metadata/namespace') ?? '',
    name: textAt(budget, '/metadata/name') ?? '',
    selector: isObject(selector)
      ? [
          ...labels.map(([key, value]) => ({ key, operator: 'In', values: [value] })),
          ...parseRequirements(selector.matchExpressions),
        ]
      : null,
    disruptionsAllowed: count('/status/disruptionsAllowed'),
    isMet:
      count('/status/desiredHealthy') > 0 &&
      count('/status/currentHealthy') >= count('/status/desiredHealthy'),
    isOutdated: count('/status/observedGeneration') < count('/metadata/generation'),
    evictsUnhealthy: textAt(budget, '/spec/unhealthyPodEvictionPolicy') === 'AlwaysAllow',
  };
}

/** By namespace. */
export async function readPodBudgets(lists: Lists): Promise<Map<string, PodBudget[]>> {
  const read = lists.all({ group: 'policy', plural: 'poddisruptionbudgets', namespaced: true }, podBudgetOf);
  return groupBy((await lists.optional('PodDisruptionBudgets', read)) ?? [], ({ namespace }) => namespace);
}
