import { addressPath, type Address } from '#core/address.ts';
import type { Connections } from '../connections/connections.ts';
import { forbidden, unauthenticated } from '../http/problem.ts';
import { canBrowse, canRead, highestRole, roleAt, type Caller } from './caller.ts';

/**
 * What a route needs. Its target is the address, or the part of one, that the request names.
 * - `public`: nothing
 * - `signed-in`: any caller; the handler keeps to what `canRead` allows
 * - `browse`: something at or beneath the target is in scope; for what describes a kind or a parent
 * - `read`: all of the target is in scope
 * - `write`: an editor over all of the target, on a connection that is not read-only
 * - `sandbox`: an editor over every sandbox connection
 */
export type Access = 'public' | 'signed-in' | 'browse' | 'read' | 'write' | 'sandbox';

const outOfScope = (target: Partial<Address>): string => `Your access does not cover ${addressPath(target)}.`;

function roleDenial(caller: Caller, target: Partial<Address>): string | undefined {
  if (roleAt(caller, target) === 'editor') return undefined;
  if (highestRole(caller.grants) === 'viewer') return 'You are a viewer. Changes need the editor role.';
  return `Your editor role does not cover ${addressPath(target)}.`;
}

/** Why the caller cannot write to `target`, in words for the screen; undefined when they can. */
export function writeDenial(connections: Connections, caller: Caller, target: Partial<Address>): string | undefined {
  const denial = roleDenial(caller, target);
  if (denial !== undefined) return denial;
  const { id, readOnly } = connections.get(target.connection ?? '');
  return readOnly ? `The connection "${id}" is configured as read-only.` : undefined;
}

function denialOf(
  connections: Connections,
  caller: Caller,
  access: Exclude<Access, 'public'>,
  target: Partial<Address>,
): string | undefined {
  switch (access) {
    case 'signed-in':
      return undefined;
    case 'browse':
      return canBrowse(caller, target) ? undefined : outOfScope(target);
    case 'read':
      return canRead(caller, target) ? undefined : outOfScope(target);
    case 'write':
      return writeDenial(connections, caller, target);
    case 'sandbox':
      return connections.all
        .filter(({ sandbox }) => sandbox)
        .map(({ id }) => roleDenial(caller, { connection: id }))
        .find((denial) => denial !== undefined);
    default:
      return 'This route does not say who may use it.';
  }
}

/** The one check that every route passes. It looks at no resource, so a refusal does not say what exists. */
export function authorise(connections: Connections, caller: Caller, access: Access, target: Partial<Address>): void {
  if (access === 'public') return;
  if (caller.via === 'nothing') throw unauthenticated('Sign in, or send a token as "Authorization: Bearer".');
  const denial = denialOf(connections, caller, access, target);
  if (denial !== undefined) throw forbidden(denial);
}
