import { listOf } from '#core/api/common.ts';
import { Activity, ResourceOperation } from '#core/api/kinds.ts';
import { proposeDenial } from '#server/base/access/access.ts';
import { RESOURCE_PATH, route, type Route } from '../route.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import type { ReadSources } from '#server/work/read-sources.ts';
import { askAbout } from '#server/work/reads/ask.ts';
import { operationsUnderWay } from '#server/work/reads/operations.ts';
import { lookAtEstate } from '#server/work/reads/visible.ts';

export const operationRoutes = (sources: ReadSources): Route[] => [
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/activity`,
    summary: 'List what can be done to a resource now, and what is under way',
    access: 'read',
    responses: { 200: Activity },
    async handle(call) {
      const { caller, params } = call;
      const answer = await askAbout(
        sources,
        call,
        params,
        'activity',
        async (kind, current): Promise<Activity> => {
          const activity = (await kind.activity?.(current)) ?? { actions: [], operations: [] };
          if (activity.unavailable === undefined) sources.estate.noteOperations(params, activity.operations);
          return activity;
        },
      );
      const denial = proposeDenial(sources.connections, caller, params);
      return {
        ...answer,
        actions: answer.actions.map((action) => ({ ...action, denied: denial ?? action.denied })),
      };
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/operations',
    summary: 'List the operations under way, such as rolls',
    access: 'signed-in',
    responses: { 200: listOf(ResourceOperation) },
    async handle({ caller }) {
      const underWay = await operationsUnderWay(await lookAtEstate(sources, caller), caller);
      const items = underWay.flatMap(({ indexed: { address, stored }, operations }) =>
        operations.map((operation) => ({ ...operation, resource: { ...address, name: stored.name } })),
      );
      return { items: holdsNoSecret(items) };
    },
  }),
];
