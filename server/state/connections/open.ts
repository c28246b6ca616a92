import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { CallListener } from '#providers/kit/http.ts';
import { connectToSandbox } from '#providers/kit/imitation.ts';
import { blamingConfig } from '#server/base/errors.ts';
import type { Config, ConnectionConfig } from '#server/base/config/schema.ts';
import { Connections, type OpenConnection } from './connections.ts';
import { SandboxFile } from './sandbox-store.ts';

/** How a message names a connection's entry in the configuration. */
export const placeInConfig = ({ source }: Config, { id, entry }: ConnectionConfig): string =>
  entry === undefined ? `${source}: "${id}"` : `${source}: connections[${entry}] ("${id}")`;

export function openConnection(
  config: Config,
  configured: ConnectionConfig,
  dataDirectory: string,
): OpenConnection {
  const { id, provider, labels, readOnly, sandbox, settings } = configured;
  const calls: OpenConnection['calls'] = new EventEmitter();
  const onCall: CallListener = (call) => calls.emit('ended', call);
  const typedSecrets = new Set<string>();
  const connection = { id, provider, labels, readOnly, sandbox, settings, typedSecrets, calls };
  return blamingConfig(placeInConfig(config, configured), () => {
    if (!sandbox)
      return { ...connection, adapter: provider.connect(settings, { directory: config.directory, onCall }) };
    const store = new SandboxFile(
      join(dataDirectory, 'sandbox', `${id}.${provider.id}.json`),
      provider.sandbox,
    );
    const adapter = connectToSandbox(provider, store, onCall);
    function resetSandbox(): void {
      store.reset();
      // An adapter remembers what it has read, such as nodes, so it starts afresh too.
      adapter.close?.();
      Object.assign(adapter, connectToSandbox(provider, store, onCall));
    }
    return { ...connection, adapter, resetSandbox };
  });
}

export function openConnections(config: Config, dataDirectory: string): Connections {
  return new Connections(
    config.connections.map((configured) => openConnection(config, configured, dataDirectory)),
  );
}
