import { castai } from './castai/index.ts';
import { cloudfleet } from './cloudfleet/index.ts';
import { kubernetes } from './kubernetes/index.ts';
import type { Provider } from './provider.ts';
import { spot } from './spot/index.ts';

export const providers: Provider[] = [cloudfleet, spot, castai, kubernetes];
