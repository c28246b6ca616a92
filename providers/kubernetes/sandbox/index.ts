import type { Sandbox } from '../../provider.ts';
import type { Settings } from '../settings.ts';

export const sandbox: Sandbox<Settings> = {
  connectionId: 'kubernetes',
  settings: { url: 'https://kubernetes.sandbox.invalid', credentials: { token: 'sandbox-kubernetes-token' } },
  seed: () => null,
  handlers: () => [],
};
