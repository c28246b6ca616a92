import { Session } from '#core/api/connections.ts';
import { denialOf } from '#server/base/access/access.ts';
import { canBrowse, fingerprintOf, highestRole } from '#server/base/access/caller.ts';
import { personasFor } from '#server/base/access/personas.ts';
import { formatScope } from '#server/base/access/scopes.ts';
import { route, type Route } from '../route.ts';
import type { Config } from '#server/base/config/schema.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';

export const sessionRoutes = (config: Config, connections: Connections): Route[] => [
  route({
    method: 'GET',
    path: '/api/v1/session',
    summary: 'Say who is asking',
    access: 'signed-in',
    responses: { 200: Session },
    handle: ({ caller }) =>
      holdsNoSecret<Session>({
        subject: caller.subject,
        role: highestRole(caller.grants) ?? 'viewer',
        scopes: [...new Set(caller.grants.map(({ scope }) => formatScope(scope)))],
        mode: config.auth.mode,
        via: caller.via === 'nothing' ? undefined : caller.via,
        sandbox: connections.all.some(({ id, sandbox }) => sandbox && canBrowse(caller, { connection: id })),
        caller: fingerprintOf(caller),
        viewingAsViewer:
          caller.viewing?.as === 'viewer' && highestRole(caller.viewing.really.grants) === 'editor',
        viewingAs: caller.viewing?.as,
        personas: personasFor(connections, caller.viewing?.really ?? caller),
        canResetSandbox:
          connections.all.some(({ sandbox }) => sandbox) &&
          denialOf(connections, caller, 'sandbox', {}) === undefined,
      }),
  }),
];
