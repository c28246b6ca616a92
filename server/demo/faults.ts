import { http } from 'msw';
import * as castai from '#providers/castai/sandbox/estates.ts';
import * as cloudfleet from '#providers/cloudfleet/sandbox/estates.ts';
import { proxyError } from '#providers/kit/imitation.ts';
import * as kubernetes from '#providers/kubernetes/sandbox/estates.ts';
import * as spot from '#providers/spot/sandbox/estates.ts';
import type { DemoConnection } from './estate.ts';

/** What `--faults` adds. They are connections of their own, so that leaving the flag out deletes nothing. */
export const faultConnections: DemoConnection[] = [
  ...Object.entries({ cloudfleet, spot, castai, kubernetes }).map(([provider, { faults }]) => ({
    id: `faults-${provider}`,
    provider,
    imitation: { seed: faults },
  })),
  {
    id: 'faults-outage',
    provider: 'castai',
    imitation: { handlers: () => [http.all('*', () => proxyError(503, 'Service Unavailable'))] },
  },
];
