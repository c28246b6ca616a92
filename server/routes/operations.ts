import { setTimeout as sleep } from 'node:timers/promises';
import type { Activity } from '#core/api/kinds.ts';
import { writeDenial } from '../auth/access.ts';
import { canRead } from '../auth/caller.ts';
import { RESOURCE_PATH, route, type Route } from '../http/route.ts';
import { askAbout } from '../resources/ask.ts';
import { lookAtEstate } from '../resources/visible.ts';

/** After this long the answer goes without a slow provider's news, which the next answer will have. */
const PATIENCE_MS = 2000;

export const operationRoutes: Route[] = [
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/activity`,
    summary: 'List what can be done to a resource now, and what is under way',
    access: 'read',
    responses: { 200: '{actions, operations}' },
    async handle(call): Promise<Activity> {
      const { services, caller, params } = call;
      const { actions, operations } = await askAbout(call, 'activity', async (kind, current) => {
        const activity = (await kind.activity?.(current)) ?? { actions: [], operations: [] };
        services.estate.noteOperations(params, activity.operations);
        return activity;
      });
      const denial = writeDenial(services.connections, caller, params);
      return {
        actions: actions.map((action) => ({ ...action, denied: denial ?? action.denied })),
        operations,
      };
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/operations',
    summary: 'List the operations under way, such as rolls',
    access: 'signed-in',
    responses: { 200: '{items}, each with its resource' },
    async handle({ services, caller }) {
      const trackers = (await lookAtEstate(services, caller)).map(({ operations }) => operations);
      const refreshed = Promise.all(trackers.map((tracker) => tracker.refresh()));
      await Promise.race([refreshed, sleep(PATIENCE_MS, undefined, { ref: false })]);
      const items = trackers
        .flatMap((tracker) => tracker.underWay())
        .filter(({ entry }) => canRead(caller, entry.address))
        .flatMap(({ entry: { address, stored }, operations }) =>
          operations.map((operation) => ({ ...operation, resource: { ...address, name: stored.name } })),
        );
      return { items };
    },
  }),
];
