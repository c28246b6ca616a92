import type { Provider } from '../provider.ts';
import { autoscalerKind, autoscalerSummary } from './autoscaler.ts';
import { createClient } from './client.ts';
import { code } from './code/index.ts';
import { modules } from './code/modules.ts';
import { configurationKind, configurationSummary } from './configuration.ts';
import { diagnosis } from './diagnosis.ts';
import { sandbox } from './sandbox/index.ts';
import { autoscalerSchema } from './schema/autoscaler.ts';
import { configurationSchema } from './schema/configuration.ts';
import { asCastWritesIt } from './schema/lenient.ts';
import { templateSchema } from './schema/template.ts';
import { fromEnvironment, settings, type Settings } from './settings.ts';
import { templateKind, templateSummary } from './template.ts';

export const castai: Provider<Settings> = {
  id: 'castai',
  title: 'CAST AI',
  settings,
  variables: ['CASTAI_API_TOKEN'],
  fromEnvironment,
  connect(connection, context) {
    const client = createClient(connection, context.fetch, context.onCall);
    const kinds = [templateKind(client), configurationKind(client), autoscalerKind(client)];
    return { kinds: async () => kinds, credentials: () => [connection.credentials.apiKey] };
  },
  offlineKinds: [
    { ...templateSummary, schema: asCastWritesIt(templateSchema), namePath: '/name' },
    { ...configurationSummary, schema: asCastWritesIt(configurationSchema), namePath: '/name' },
    { ...autoscalerSummary, schema: asCastWritesIt(autoscalerSchema), namePath: '/name' },
  ],
  code,
  terraformModules: modules,
  diagnosis,
  sandbox,
};
