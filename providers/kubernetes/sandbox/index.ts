import type { Sandbox } from '../../provider.ts';
import { idOf } from '../client/discovery.ts';
import type { Settings } from '../settings.ts';
import { discoveryHandlers } from './discovery.ts';
import { gitOpsHandlers } from './gitops.ts';
import { definitions } from './kinds/index.ts';
import { warmPools } from './kinds/warm-pool.ts';
import { readHandlers } from './reads.ts';
import { SERVER } from './replies.ts';
import { seed } from './seed/index.ts';
import { Storage } from './state.ts';
import { workloadHandlers } from './workloads/reads.ts';
import { writeHandlers } from './writes.ts';

export const sandbox: Sandbox<Settings> = {
  connectionId: 'kubernetes',
  settings: {
    url: SERVER,
    credentials: { token: 'sandbox-kubernetes-token' },
    kinds: [idOf(warmPools.type)],
  },
  seed,
  handlers(store) {
    const storage = new Storage(store);
    const writes = definitions.flatMap((definition) => writeHandlers(storage, definition));
    return [
      ...discoveryHandlers(),
      ...gitOpsHandlers(),
      ...readHandlers(storage),
      ...workloadHandlers(storage),
      ...writes,
    ];
  },
};
