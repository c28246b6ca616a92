import { createHash } from 'node:crypto';
import type { Address } from '#core/address.ts';
import { Role, type Persona } from '#core/api/connections.ts';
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
  /** The id of the entry in `auth.keys` that signed their token. */
  key?: string;
  /** The OIDC groups that gave them their grants. */
  groups?: string[];
  /** While they view the gateway as someone else. */
  viewing?: { as: Persona; really: Caller };
}

export const NOBODY: Caller = { subject: '', via: 'nothing', grants: [] };

export const isAtLeast = (role: Role | undefined, least: Role): boolean =>
  role !== undefined && Role.options.indexOf(role) >= Role.options.indexOf(least);

export const lowerRole = (a: Role, b: Role): Role => (isAtLeast(a, b) ? b : a);

export function highestRole(grants: Grant[]): Role | undefined {
  return Role.options.findLast((role) => grants.some((grant) => grant.role === role));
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

/** What is redacted from a document for this caller. */
export function hiddenFrom(caller: Caller, target: Partial<Address>): 'secrets' | 'sensitive' {
  return roleAt(caller, target) === 'editor' ? 'secrets' : 'sensitive';
}

/** The same for the same subject with the same grants, whichever token or cookie vouches for them. */
export function fingerprintOf(caller: Caller): string {
  const { subject, grants } = caller.viewing?.really ?? caller;
  const held = new Set(grants.map(({ role, scope }) => JSON.stringify([role, scope])));
  const text = JSON.stringify([subject, [...held].toSorted()]);
  return createHash('sha256').update(text).digest('base64url').slice(0, 22);
}
