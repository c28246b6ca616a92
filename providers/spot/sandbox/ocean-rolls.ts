import type { RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { strings } from '../../kit/facts.ts';
import type { Flavour } from '../ocean/flavour.ts';
import { bodyUnder, invalid, refusal, type Call, type Route } from './api.ts';
import { findCluster, groupsIn } from './ocean.ts';
import { percentOf, rollItem, rollsOf, startRoll, stopRoll } from './rolls.ts';
import type { Roll } from './state.ts';

function statusOfBatch({ finishedBatches, status }: Roll, index: number): string {
  if (index < finishedBatches) return 'REPLACED';
  if (status === 'IN_PROGRESS') return index === finishedBatches ? 'IN_PROGRESS' : 'TO_BE_REPLACED';
  return status === 'FAILED' && index === finishedBatches ? 'COULD_NOT_BE_REPLACED' : 'DID_NOT_REPLACE';
}

export function oceanRollHandlers(route: Route, { summary, base }: Flavour): RequestHandler[] {
  const isAks = summary.id === 'aks-vng';
  const path = `/${base.join('/')}/cluster/:oceanId/roll`;
  const nameKey = { 'aks-vng': 'nodeName', 'gke-vng': 'instanceName' }[summary.id] ?? 'instanceId';

  function item(roll: Roll): JsonObject {
    const nodes = roll.batches.flatMap((batch, index) =>
      batch.map((name) => ({ [nameKey]: name, status: statusOfBatch(roll, index) })),
    );
    const common = { ...rollItem(roll), oceanId: roll.owner, scope: roll.wholeCluster ? 'Cluster' : 'Vng' };
    if (isAks) {
      return {
        ...common,
        progress: { progressPercentage: percentOf(roll), detailedStatus: { rollNodes: nodes } },
      };
    }
    const progress = { unit: 'percent', value: percentOf(roll), detailedStatus: { oldInstances: nodes } };
    return { ...common, progress, ...(!roll.wholeCluster && { launchSpecIds: roll.groupIds }) };
  }

  function stop(call: Call): JsonObject[] {
    if (!isAks && bodyUnder('roll', call.body).status !== 'STOPPED') {
      throw refusal([invalid('roll.status', '"status" must be STOPPED')]);
    }
    return [item(stopRoll(call, call.parameter('oceanId')))];
  }

  return [
    route('get', path, ({ state, parameter }) => rollsOf(state, parameter('oceanId')).map(item)),
    route('post', path, ({ state, parameter, body }) => {
      const settings = isAks ? body : bodyUnder('roll', body);
      const scope = strings(isAks ? settings.vngIds : settings.launchSpecIds);
      const groups = groupsIn(state, findCluster(state, summary.id, parameter('oceanId'))).filter(
        (group) => scope.length === 0 || scope.some((id) => id === group.item.id),
      );
      const roll = startRoll(state, parameter('oceanId'), groups, settings);
      roll.wholeCluster = scope.length === 0;
      return [item(roll)];
    }),
    route('put', isAks ? `${path}/:rollId/stop` : `${path}/:rollId`, stop),
  ];
}
