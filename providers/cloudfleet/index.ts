import type { Provider } from '../provider.ts';
import { createClient } from './client.ts';
import { code } from './code/index.ts';
import { diagnosis } from './diagnosis.ts';
import { fleetKind, fleetSummary } from './fleet.ts';
import { sandbox } from './sandbox/index.ts';
import { fleetSchema } from './schema/fleet.ts';
import { fromEnvironment, settings, variables, type Settings } from './settings.ts';

export const cloudfleet: Provider<Settings> = {
  id: 'cloudfleet',
  title: 'Cloudfleet',
  settings,
  variables: [...variables],
  fromEnvironment,
  connect(connection, context) {
    const client = createClient(connection, context.fetch, context.onCall);
    const kinds = [fleetKind(client)];
    return { kinds: async () => kinds, credentials: () => client.credentials() };
  },
  offlineKinds: [{ ...fleetSummary, schema: fleetSchema, namePath: '/id' }],
  code,
  diagnosis,
  sandbox,
};
