import type { ConnectionSummary } from '#core/api/connections.ts';
import type { ConnectionError } from '#core/api/resources.ts';
import { denialsWithin } from '../auth/access.ts';
import { canBrowse, canRead, type Caller } from '../auth/caller.ts';
import type { Connections } from '../connections/connections.ts';
import type { ConnectionIndex } from '../estate/connection-index.ts';
import type { KindIndex } from '../estate/kind-index.ts';
import { notFound } from '../http/problem.ts';
import { route, type Route } from '../http/route.ts';
import { lookAtEstate, visibleErrors } from '../resources/visible.ts';

function healthOf(index: ConnectionIndex, errors: ConnectionError[]): ConnectionSummary['health'] {
  const checkedAt = index.checkedAt?.toISOString();
  const [first, ...others] = new Set(errors.map(({ message }) => message));
  if (first === undefined) return { state: checkedAt ? 'ok' : 'loading', checkedAt };
  const message = others.length === 0 ? first : `${first} (And ${others.length} more.)`;
  return { state: index.reachable || !checkedAt ? 'degraded' : 'down', message, checkedAt };
}

function countsOf(kind: KindIndex, caller: Caller): ConnectionSummary['kinds'][number]['counts'] {
  const counts: Record<string, number> = {};
  for (const { entries } of kind.shelves.values()) {
    for (const { address, stored } of entries.values()) {
      if (canRead(caller, address)) counts[stored.status.state] = (counts[stored.status.state] ?? 0) + 1;
    }
  }
  return counts;
}

function summarise(connections: Connections, index: ConnectionIndex, caller: Caller): ConnectionSummary {
  const { id, provider, sandbox, readOnly } = connections.get(index.id);
  const kinds = [...index.kinds.values()].flatMap((kind) => {
    const address = { connection: id, kind: kind.summary.id };
    if (!canBrowse(caller, address)) return [];
    return {
      ...kind.summary,
      counts: countsOf(kind, caller),
      createDenied: denialsWithin(connections, caller, address).create,
    };
  });
  const health = healthOf(index, visibleErrors(index, caller));
  return { id, provider: provider.id, providerTitle: provider.title, sandbox, readOnly, health, kinds };
}

export const connectionRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/connections',
    summary: 'List the connections, with their health, kinds and counts',
    access: 'signed-in',
    responses: { 200: '{items}' },
    async handle({ services, caller }) {
      const indexes = await lookAtEstate(services, caller);
      return { items: indexes.map((index) => summarise(services.connections, index, caller)) };
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/sandbox/reset',
    summary: 'Return every sandbox connection to its first state',
    access: 'sandbox',
    responses: { 204: 'The sandbox is reset' },
    async handle({ services: { connections, estate, history } }) {
      const sandboxes = connections.all.filter(({ sandbox }) => sandbox);
      if (sandboxes.length === 0) throw notFound('This gateway has no sandbox connection.');
      for (const { resetSandbox } of sandboxes) resetSandbox?.();
      await Promise.all(sandboxes.map(({ id }) => estate.reload(id)));
      await history.forgetSandbox();
      return new Response(null, { status: 204 });
    },
  }),
];
