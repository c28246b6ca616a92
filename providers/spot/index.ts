import { z } from 'zod';
import { httpUrl, variablesTogether } from '../kit/settings.ts';
import type { Provider } from '../provider.ts';
import { beanstalkKind, beanstalkSummary } from './beanstalk/kind.ts';
import { createClient } from './client.ts';
import { code } from './code/index.ts';
import { modules } from './code/modules.ts';
import { diagnosis } from './diagnosis.ts';
import { awsGroupKind } from './elastigroup/aws-kind.ts';
import { azureGroup, ELASTIGROUPS, gcpGroup } from './elastigroup/clouds.ts';
import { elastigroupKind } from './elastigroup/kind.ts';
import { clusterKind } from './ocean/cluster-kind.ts';
import { FLAVOURS } from './ocean/flavours.ts';
import { oceanKind } from './ocean/kind.ts';
import { nodeListsOf } from './ocean/nodes.ts';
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
    const client = createClient({ url, ...credentials }, context.fetch, context.onCall);
    const oceans = FLAVOURS.map((flavour) => {
      const nodesIn = nodeListsOf(client, flavour);
      const groups = oceanKind(client, flavour, nodesIn);
      return { groups, clusters: clusterKind(client, flavour, groups, nodesIn) };
    });
    const kinds = [
      ...oceans.map(({ groups }) => groups),
      beanstalkKind(client),
      ...oceans.map(({ clusters }) => clusters),
      awsGroupKind(client),
      elastigroupKind(client, gcpGroup),
      elastigroupKind(client, azureGroup),
    ];
    return { kinds: async () => kinds, credentials: () => [credentials.token] };
  },

  offlineKinds: [
    ...FLAVOURS,
    { summary: beanstalkSummary, schema: beanstalkSchema },
    ...FLAVOURS.map(({ cluster }) => cluster),
    ...ELASTIGROUPS,
  ].map(({ summary, schema }) => ({ ...summary, schema, namePath: '/name' })),
  parentKinds: Object.fromEntries(FLAVOURS.map(({ summary, cluster }) => [summary.id, cluster.summary.id])),
  code,
  terraformModules: modules,
  diagnosis,
  sandbox,
};
