import type { Address } from '#core/address.ts';
import type { Role } from '#core/api/connections.ts';
import { covers, touches, type Scope } from './scopes.ts';

export interface Grant {
  role: Role;
  scope: Scope;
}

/** Who is asking. One person can be an editor in one scope and a viewer in another. */
export interface Caller {
  subject: string;
  via: 'nothing' | 'local' | 'token' | 'cookie';
  grants: Grant[];
}

export const NOBODY: Caller = { subject: '', via: 'nothing', grants: [] };

export function highestRole(grants: Grant[]): Role | undefined {
  return grants.some(({ role }) => role === 'editor') ? 'editor' : grants[0]?.role;
}

/** The caller's role over all of `target`; undefined when some of it is out of scope. */
export function roleAt(caller: Caller, target: Partial<Address>): Role | undefined {
  return highestRole(caller.grants.filter(({ scope }) => covers(scope, target)));
}

export function canRead(caller: Caller, target: Partial<Address>): boolean {
  return caller.grants.some(({ scope }) => covers(scope, target));
}

/** The caller can read something at or beneath `target`. */
export function canBrowse(caller: Caller, target: Partial<Address>): boolean {
  return caller.grants.some(({ scope }) => touches(scope, target));
}

/** What `hide` must take out of a document for this caller. */
export function hiddenFrom(caller: Caller, target: Partial<Address>): 'secrets' | 'sensitive' {
  return roleAt(caller, target) === 'editor' ? 'secrets' : 'sensitive';
}

export function asViewer(caller: Caller): Caller {
  return { ...caller, grants: caller.grants.map(({ scope }) => ({ role: 'viewer', scope })) };
}
