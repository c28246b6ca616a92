import { addressPath, type Address } from '#core/address.ts';
import type { Denials } from '#core/api/resources.ts';
import type { Connections } from '../connections/connections.ts';
import { forbidden, unauthenticated } from '../http/problem.ts';
import { canBrowse, canRead, highestRole, roleAt, type Caller } from './caller.ts';
import { touches } from './scopes.ts';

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

function readOnlyDenial(connections: Connections, { connection = '' }: Partial<Address>): string | undefined {
  return connections.get(connection).readOnly
    ? `The connection "${connection}" is configured as read-only.`
    : undefined;
}

/** Why the caller cannot write to `target`, in words for the screen; undefined when they can. */
export function writeDenial(
  connections: Connections,
  caller: Caller,
  target: Partial<Address>,
): string | undefined {
  return roleDenial(caller, target) ?? readOnlyDenial(connections, target);
}

/** Why the caller can make a write nowhere at or beneath `target`. */
export function denialsWithin(connections: Connections, caller: Caller, target: Partial<Address>): Denials {
  const editable = caller.grants.filter(({ role, scope }) => role === 'editor' && touches(scope, target));
  const readOnly = readOnlyDenial(connections, target);
  const change = editable.length > 0 ? readOnly : roleDenial(caller, target);
  if (change !== undefined) return { create: change, update: change, delete: change };
  // A scope that names single resources gives no place to create one.
  const canCreate = editable.some(({ scope: [, , , id] }) => typeof id !== 'string');
  return canCreate ? {} : { create: roleDenial(caller, target) };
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
export function authorise(
  connections: Connections,
  caller: Caller,
  access: Access,
  target: Partial<Address>,
): void {
  if (access === 'public') return;
  if (caller.via === 'nothing') throw unauthenticated('Sign in, or send a token as "Authorization: Bearer".');
  if (caller.via === 'cookie' && caller.grants.length === 0) {
    throw forbidden(
      `${caller.subject} is signed in, but is in no group that has access. Ask whoever runs this gateway.`,
    );
  }
  const denial = denialOf(connections, caller, access, target);
  if (denial !== undefined) throw forbidden(denial);
}
