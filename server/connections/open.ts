import { join } from 'node:path';
import { connectToSandbox } from '#providers/kit/imitation.ts';
import { blamingConfig } from '../errors.ts';
import type { Config, ConnectionConfig } from '../config/schema.ts';
import { Connections, type OpenConnection } from './connections.ts';
import { SandboxFile } from './sandbox-store.ts';

export function openConnections(config: Config, dataDirectory: string): Connections {
  function open({ settings, ...configured }: ConnectionConfig): OpenConnection {
    const connection = { ...configured, typedSecrets: new Set<string>() };
    const { id, provider, sandbox } = connection;
    if (!sandbox)
      return { ...connection, adapter: provider.connect(settings, { directory: config.directory }) };
    const store = new SandboxFile(
      join(dataDirectory, 'sandbox', `${id}.${provider.id}.json`),
      provider.sandbox,
    );
    return { ...connection, adapter: connectToSandbox(provider, store), resetSandbox: () => store.reset() };
  }
  return new Connections(
    config.connections.map((connection, index) =>
      blamingConfig(`${config.source}: connections[${index}] ("${connection.id}")`, () => open(connection)),
    ),
  );
}
