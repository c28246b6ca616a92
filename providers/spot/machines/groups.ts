import { isObject, own, withoutNulls, type JsonObject } from '#core/json.ts';
import type { MachineQuery } from '#core/machines/query.ts';
import { answerOf } from '../../catalog/answer.ts';
import type { Kind } from '../../provider.ts';
import type { Clusters } from '../ocean/clusters.ts';
import type { Flavour } from '../ocean/flavour.ts';
import { aksMachines } from './aks.ts';
import { awsMachines, ecsMachines, gkeMachines } from './launch-spec.ts';

const QUERIES: Record<string, (group: JsonObject, cluster: JsonObject) => MachineQuery> = {
  'aks-vng': aksMachines,
  'aws-vng': awsMachines,
  'gke-vng': gkeMachines,
  'ecs-vng': ecsMachines,
};

export function groupMachines({ summary }: Flavour, clusters: Clusters): Kind['machines'] {
  const toQuery = own(QUERIES, summary.id);
  if (!toQuery) return undefined;
  return async (parent, group) => {
    const query = toQuery(group, await clusters.get(parent));
    // Only an AWS group has these. The cluster's route takes the same filters, and also serves a group not yet saved.
    const filters = isObject(group.instanceTypesFilters) ? withoutNulls(group.instanceTypesFilters) : {};
    if (summary.id !== 'aws-vng' || Object.keys(filters).length === 0) return query;
    const answer = await answerOf('Spot', async () =>
      (await clusters.simulate(parent, filters)).map((type) => ({ type })),
    );
    return { ...query, answer: { ...answer, about: '/instanceTypesFilters' } };
  };
}
