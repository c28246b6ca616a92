import { own, type JsonObject } from '#core/json.ts';
import type { MachineQuery } from '#core/machines/query.ts';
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
  return toQuery && (async (parent, group) => toQuery(group, await clusters.get(parent)));
}
