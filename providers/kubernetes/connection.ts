import type { Connection, ConnectionContext } from '../provider.ts';
import { openTransport } from './client/transport.ts';
import type { Settings } from './settings.ts';

export function connect(settings: Settings, context: ConnectionContext): Connection {
  const transport = openTransport(settings, context);
  return {
    kinds: async () => [],
    credentials: () => transport.credentials(),
    close: () => transport.close(),
  };
}
