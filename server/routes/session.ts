import type { Session } from '#core/api/connections.ts';
import { canBrowse, highestRole } from '../auth/caller.ts';
import { formatScope } from '../auth/scopes.ts';
import { route, type Route } from '../http/route.ts';

export const sessionRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/session',
    summary: 'Say who is asking',
    access: 'signed-in',
    responses: { 200: 'The subject, their highest role and their scopes' },
    handle: ({ services, caller }): Session => ({
      subject: caller.subject,
      role: highestRole(caller.grants) ?? 'viewer',
      scopes: [...new Set(caller.grants.map(({ scope }) => formatScope(scope)))],
      mode: services.config.auth.mode,
      via: caller.via === 'nothing' ? undefined : caller.via,
      sandbox: services.connections.all.some(
        ({ id, sandbox }) => sandbox && canBrowse(caller, { connection: id }),
      ),
    }),
  }),
];
