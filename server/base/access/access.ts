import { addressPath, type Address } from '#core/address.ts';
import type { Role } from '#core/api/connections.ts';
import type { Denials } from '#core/api/resources.ts';
import { forbidden, unauthenticated } from '../gateway-error.ts';
import { canBrowse, canRead, highestRole, isAtLeast, roleAt, type Caller } from './caller.ts';
import { touches } from './scopes.ts';

/**
 * What a route needs. Its target is the address, or the part of one, that the request names.
 * - `public`: nothing
 * - `signed-in`: any caller; the handler keeps to what `canRead` allows
 * - `browse`: something at or beneath the target is in scope; for what describes a kind or a parent
 * - `read`: all of the target is in scope
 * - `proposes`: a proposer or an editor somewhere; the handler checks each resource
 * - `propose`: a proposer or an editor over all of the target, on a connection that is not read-only
 * - `write`: an editor over all of the target, on a connection that is not read-only
 * - `sandbox`: an editor over every sandbox connection
 */
export type Access =
  | 'public'
  | 'signed-in'
  | 'browse'
  | 'read'
  | 'proposes'
  | 'propose'
  | 'write'
  | 'sandbox';

/** What access rules need to know of the connections. */
interface Connections {
  all: { id: string; sandbox: boolean }[];
  get(id: string): { readOnly: boolean };
}

const outOfScope = (target: Partial<Address>): string =>
  `Your access does not cover ${addressPath(target) || 'the whole estate'}.`;

const VIEWER = 'You are a viewer. Changes need the editor role.';

function roleDenial(caller: Caller, target: Partial<Address>, least: Role): string | undefined {
  const role = roleAt(caller, target);
  if (isAtLeast(role, least)) return undefined;
  if (role === 'proposer') return 'You are a proposer. Applying and approving need the editor role.';
  const highest = highestRole(caller.grants) ?? 'editor';
  return highest === 'viewer' ? VIEWER : `Your ${highest} role does not cover ${addressPath(target)}.`;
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
  return roleDenial(caller, target, 'editor') ?? readOnlyDenial(connections, target);
}

/** Why the caller can neither write to `target` nor propose a write. */
export function proposeDenial(
  connections: Connections,
  caller: Caller,
  target: Partial<Address>,
): string | undefined {
  return roleDenial(caller, target, 'proposer') ?? readOnlyDenial(connections, target);
}

export const editsWithin = (caller: Caller, target: Partial<Address>): boolean =>
  caller.grants.some(({ role, scope }) => role === 'editor' && touches(scope, target));

/** Why the caller can make or propose a write nowhere at or beneath `target`. */
export function denialsWithin(connections: Connections, caller: Caller, target: Partial<Address>): Denials {
  const editable = caller.grants.filter(
    ({ role, scope }) => isAtLeast(role, 'proposer') && touches(scope, target),
  );
  const readOnly = readOnlyDenial(connections, target);
  const change = editable.length > 0 ? readOnly : roleDenial(caller, target, 'proposer');
  if (change !== undefined) return { create: change, update: change, delete: change };
  // A scope that names single resources gives no place to create one.
  const canCreate = editable.some(({ scope: [, , , id] }) => typeof id !== 'string');
  return canCreate ? {} : { create: roleDenial(caller, target, 'proposer') };
}

export function denialOf(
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
    case 'proposes':
      return isAtLeast(highestRole(caller.grants), 'proposer') ? undefined : VIEWER;
    case 'propose':
      return proposeDenial(connections, caller, target);
    case 'write':
      return writeDenial(connections, caller, target);
    case 'sandbox':
      return connections.all
        .filter(({ sandbox }) => sandbox)
        .map(({ id }) => roleDenial(caller, { connection: id }, 'editor'))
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
