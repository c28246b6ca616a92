import type { Sandbox } from '../../provider.ts';
import { FLAVOURS } from '../ocean/flavours.ts';
import { CREDENTIALS, routesOver, SANDBOX_URL } from './api.ts';
import { beanstalkHandlers } from './beanstalk.ts';
import { clusterHandlers } from './clusters.ts';
import { elastigroupHandlers } from './elastigroups.ts';
import { aksClusters, aksGroups } from './estate/aks.ts';
import { awsClusters, awsGroups } from './estate/aws.ts';
import { beanstalkGroups } from './estate/beanstalk.ts';
import { elastigroups } from './estate/elastigroups.ts';
import { gkeClusters, gkeGroups } from './estate/gke.ts';
import { oceanHandlers } from './ocean.ts';
import { oceanRollHandlers } from './ocean-rolls.ts';
import { simulationHandler } from './simulation.ts';
import type { State } from './state.ts';
import { createVault } from './vault.ts';

const settings = { url: SANDBOX_URL, credentials: CREDENTIALS };

export const sandbox: Sandbox<typeof settings> = {
  connectionId: 'spot',
  settings,
  seed: (): State => ({
    clusters: [...aksClusters(), ...awsClusters(), ...gkeClusters()],
    groups: [...aksGroups(), ...awsGroups(), ...gkeGroups(), ...beanstalkGroups(), ...elastigroups()],
    rolls: [],
  }),
  handlers(store) {
    const [route, vault] = [routesOver(store), createVault()];
    return [
      ...FLAVOURS.flatMap((flavour) => [
        ...clusterHandlers(route, vault, flavour),
        ...oceanHandlers(route, vault, flavour),
        ...oceanRollHandlers(route, flavour),
      ]),
      simulationHandler(route),
      ...beanstalkHandlers(route, vault),
      ...elastigroupHandlers(route, vault),
    ];
  },
};
