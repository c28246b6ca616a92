import type { Config } from './schema.ts';

/** The socket, the store and the rate limits are built from these, once. */
const READ_AT_START = ['publicUrl', 'database', 'history', 'limits'] as const;

const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** What a running gateway can take of `next`, and the keys whose new values have to wait for a restart. */
export function withoutRestart(current: Config, next: Config): { config: Config; needsRestart: string[] } {
  const needsRestart: string[] = READ_AT_START.filter((key) => differ(current[key], next[key]));
  const kept = Object.fromEntries(READ_AT_START.map((key) => [key, current[key]]));
  let { auth } = next;
  // Keys and grants that were written for another mode or issuer must not apply to this one.
  if (auth.mode !== current.auth.mode) {
    needsRestart.push('auth');
    ({ auth } = current);
  } else if (differ({ ...auth.oidc, grants: [] }, { ...current.auth.oidc, grants: [] })) {
    needsRestart.push('auth.oidc');
    auth = { ...auth, oidc: current.auth.oidc };
  }
  return { config: { ...next, ...kept, auth }, needsRestart };
}
