import type { Provider } from '../provider.ts';
import { manifests } from './code/index.ts';
import { connect } from './connection.ts';
import { splitContexts } from './contexts.ts';
import { diagnosis } from './diagnosis.ts';
import { sandbox } from './sandbox/index.ts';
import { settingsSchema, type Settings } from './settings.ts';

export const kubernetes: Provider<Settings> = {
  id: 'kubernetes',
  title: 'Kubernetes',
  settings: settingsSchema,
  split: splitContexts,
  connectionIsCluster: true,
  variables: ['KUBECONFIG'],
  fromEnvironment: ({ KUBECONFIG }) => (KUBECONFIG ? { kubeconfig: KUBECONFIG } : undefined),
  connect,
  // A custom resource's schema comes from its cluster, or from a CRD file.
  offlineKinds: [],
  manifests,
  diagnosis,
  sandbox,
};
