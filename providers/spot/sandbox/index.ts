import type { Sandbox } from '../../provider.ts';
import { FLAVOURS } from '../ocean/flavours.ts';
import { CREDENTIALS, routesOver, SANDBOX_URL } from './api.ts';
import { aksClusters, aksGroups } from './estate/aks.ts';
import { oceanHandlers } from './ocean.ts';
import type { State } from './state.ts';
import { createVault } from './vault.ts';

const settings = { url: SANDBOX_URL, credentials: CREDENTIALS };

export const sandbox: Sandbox<typeof settings> = {
  connectionId: 'spot',
  settings,
  seed: (): State => ({ clusters: aksClusters(), groups: aksGroups(), rolls: [] }),
  handlers(store) {
    const [route, vault] = [routesOver(store), createVault()];
    return FLAVOURS.flatMap((flavour) => oceanHandlers(route, vault, flavour));
  },
};
