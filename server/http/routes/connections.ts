import { z } from 'zod';
import { listOf } from '#core/api/common.ts';
import { ConnectionSummary } from '#core/api/connections.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import { denialsWithin } from '#server/base/access/access.ts';
import { canBrowse, type Caller } from '#server/base/access/caller.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { SLOW_MS, type ConnectionIndex } from '#server/state/estate/connection-index.ts';
import { route, type Route } from '../route.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import type { ReadSources } from '#server/work/read-sources.ts';
import { countResources, type ResourceCounts } from '#server/work/reads/resource-counts.ts';
import { healthOf } from '#server/work/reads/health.ts';
import { lookAtEstate } from '#server/work/reads/visible.ts';

function summarise(
  connections: Connections,
  index: ConnectionIndex,
  caller: Caller,
  counted: ResourceCounts,
): ConnectionSummary {
  const { id, provider, sandbox, readOnly } = connections.get(index.id);
  const kinds = [...index.kinds.values()].flatMap((kind) => {
    const address = { connection: id, kind: kind.summary.id };
    if (!canBrowse(caller, address)) return [];
    return {
      ...kind.summary,
      counts: counted.byKind.get(kind) ?? {},
      createDenied: denialsWithin(connections, caller, address).create ?? kind.summary.createDenied,
    };
  });
  const health = healthOf(index, caller);
  return { id, provider: provider.id, providerTitle: provider.title, sandbox, readOnly, health, kinds };
}

export const connectionRoutes = (sources: ReadSources, resetSandboxes: () => Promise<void>): Route[] => [
  route({
    method: 'GET',
    path: '/api/v1/connections',
    summary: 'List the connections, with their health, kinds and counts',
    access: 'signed-in',
    responses: { 200: listOf(ConnectionSummary) },
    async handle({ caller }) {
      const indexes = await lookAtEstate(sources, caller);
      const { connections } = sources;
      const counted = await countResources(sources, caller);
      // A reload may have taken a connection away meanwhile.
      const open = indexes.filter(({ id }) => connections.has(id));
      return { items: open.map((index) => holdsNoSecret(summarise(connections, index, caller, counted))) };
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/refresh',
    summary: 'Have the connections that you may see read again, as soon as their providers allow',
    access: 'signed-in',
    query: z.strictObject({
      wait: z
        .stringbool()
        .optional()
        .describe(`Answers once they have been read, or after ${SLOW_MS / 1000} seconds`),
    }),
    responses: { 204: 'The refresh is on its way or, with `wait`, has been waited for' },
    async handle({ caller, query }) {
      const visible = sources.estate.indexes.filter(({ id }) => canBrowse(caller, { connection: id }));
      const refreshed = Promise.all(visible.map((index) => index.refreshSoon()));
      if (query.wait) await waitAtMost(SLOW_MS, refreshed);
      return new Response(null, { status: 204 });
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/sandbox/reset',
    summary: 'Return every sandbox connection to its first state',
    access: 'sandbox',
    responses: { 204: 'The sandbox is reset' },
    async handle() {
      await resetSandboxes();
      return new Response(null, { status: 204 });
    },
  }),
];
