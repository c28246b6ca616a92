import { z } from 'zod';
import { httpUrl, variablesTogether } from '../kit/settings.ts';
import type { Provider } from '../provider.ts';
import { beanstalkKind, beanstalkSummary } from './beanstalk/kind.ts';
import { createClient } from './client.ts';
import { code } from './code/index.ts';
import { modules } from './code/modules.ts';
import { FLAVOURS } from './ocean/flavours.ts';
import { oceanKind } from './ocean/kind.ts';
import { sandbox } from './sandbox/index.ts';
import { beanstalkSchema } from './schemas/beanstalk/index.ts';

const API_URL = 'https://api.spotinst.io';
const VARIABLES = ['SPOTINST_TOKEN', 'SPOTINST_ACCOUNT'] as const;

const settings = z.strictObject({
  url: httpUrl.optional(),
  credentials: z.strictObject({ token: z.string().min(1), accountId: z.string().min(1) }),
});

export const spot: Provider<z.infer<typeof settings>> = {
  id: 'spot',
  title: 'Spot',
  settings,
  variables: [...VARIABLES],

  fromEnvironment(environment) {
    const found = variablesTogether(environment, VARIABLES);
    return found && { credentials: { token: found.SPOTINST_TOKEN, accountId: found.SPOTINST_ACCOUNT } };
  },

  connect({ url = API_URL, credentials }, context) {
    const client = createClient({ url, ...credentials }, context.fetch);
    const kinds = [...FLAVOURS.map((flavour) => oceanKind(client, flavour)), beanstalkKind(client)];
    return { kinds: async () => kinds, credentials: () => [credentials.token] };
  },

  offlineKinds: [...FLAVOURS, { summary: beanstalkSummary, schema: beanstalkSchema }].map(
    ({ summary, schema }) => ({ ...summary, schema, namePath: '/name' }),
  ),
  code,
  terraformModules: modules,
  sandbox,
};
