import type { OpenConnection } from '../connections/connections.ts';

const byConnection = new WeakMap<OpenConnection, Set<string>>();

/** The secrets lately sent through a connection. They stay in memory only. */
export function typedSecretsOf(connection: OpenConnection): Set<string> {
  const secrets = byConnection.get(connection) ?? new Set();
  byConnection.set(connection, secrets);
  return secrets;
}
