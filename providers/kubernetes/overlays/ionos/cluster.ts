import type { Json, JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Option } from '#core/schema/annotations.ts';
import { fact } from '../../../kit/facts.ts';
import { impact } from '../../../kit/schema.ts';
import { listAt, objectAt, textAt } from '../../../kit/read.ts';
import type { Verdict } from '../../status.ts';
import { suggestingAt, valuesIn } from '../notes.ts';
import { note, type Overlay } from '../overlay.ts';

const ID = 'ionoscloudclusters.infrastructure.cluster.x-k8s.io';
const SECRET_NAME = '/spec/credentialsRef/name';

/** Suggestions only: the CRD takes any location. */
const locations: Option[] = Object.entries({
  Germany: { 'de/fra': 'Frankfurt', 'de/fra/2': 'Frankfurt 2', 'de/txl': 'Berlin', 'de/fkb': 'Karlsruhe' },
  Spain: { 'es/vit': 'Logroño' },
  France: { 'fr/par': 'Paris' },
  'United Kingdom': { 'gb/lhr': 'London', 'gb/bhx': 'Worcester' },
  'United States': { 'us/ewr': 'Newark', 'us/las': 'Las Vegas', 'us/mci': 'Lenexa' },
}).flatMap(([group, cities]) => Object.entries(cities).map(([value, label]) => ({ value, label, group })));

export const ionosCluster: Overlay = {
  id: ID,
  version: 'v1alpha1',
  description: 'Where a Cluster API cluster runs in IONOS Cloud, and the address of its control plane.',
  fields: {
    '': { ui: { docs: 'https://github.com/ionos-cloud/cluster-api-provider-ionoscloud' } },
    '/metadata': impact('none'),
    '/spec/location': note('Location', "Where the cluster's data centers and IP addresses are.", {
      // The CRD's own rule lets it be removed and then set anew.
      'x-immutable': 'A cluster cannot move to another location.',
      ui: { options: locations },
    }),
    '/spec/credentialsRef': note('Credentials', '', {
      ui: { inline: true },
      ...impact('none', { likely: true, note: 'The controller uses these credentials from its next call.' }),
    }),
    [SECRET_NAME]: note(
      'Credentials Secret',
      'The name of a Secret in this namespace with a token, and optionally apiURL and caBundle. Fleetform never reads it.',
      { ui: { required: true } },
    ),
    '/spec/controlPlaneEndpoint': note(
      'Endpoint',
      'Where nodes and clients reach the API server. It needs both a host and a port.',
      {
        ...impact('unknown', {
          note: 'Running nodes and existing kubeconfigs still point at the old address.',
        }),
      },
    ),
    '/spec/controlPlaneEndpoint/host': note(
      'Host',
      'An IP address reserved in this location, or a name that resolves to one.',
    ),
    '/spec/controlPlaneEndpoint/port': note(
      'Port',
      'From 1 to 65535, usually 6443. It may be 0 only while the host is empty.',
    ),
    '/spec/loadBalancerProviderRef': note('Load balancer', '', { ui: { inline: true } }),
    '/spec/loadBalancerProviderRef/name': note(
      'Load balancer',
      'The name of its configuration. It needs a location.',
      {
        ui: { whenUnset: 'none' },
      },
    ),
  },
  sections: [
    { title: 'General', fields: ['/spec/location', '/spec/credentialsRef'] },
    { title: 'Control plane', fields: ['/spec/controlPlaneEndpoint', '/spec/loadBalancerProviderRef'] },
  ],
  verdict,
  facts(cluster) {
    const { host, port } = objectAt(cluster, '/spec/controlPlaneEndpoint');
    const endpoint =
      typeof host === 'string' && typeof port === 'number' && host ? `${host}:${port}` : 'Not set';
    return [
      ...fact('Location', textAt(cluster, '/spec/location')),
      ...fact('Endpoint', endpoint),
      ...fact(
        'Requests',
        requestsOf(cluster).map(({ summary }) => summary),
        { minor: true },
      ),
    ];
  },
  async suggest(cluster, namespace) {
    // Listing Secrets would fetch their data, so the names come from the other clusters.
    return {
      fields: suggestingAt(SECRET_NAME, valuesIn(await cluster.objectsOf(ID, namespace), SECRET_NAME)),
    };
  },
  deleteEffect: () => ({
    impact: 'unknown',
    note: 'The Cluster that refers to this loses its infrastructure. To remove a cluster with its machines, delete that Cluster instead.',
  }),
};

/** The provisioning requests that the controller is waiting for: the cluster's own, then each data center's. */
function requestsOf(cluster: Json): { state: string; summary: string }[] {
  const requests = [
    ['the cluster', getAt(cluster, '/status/currentClusterRequest')] as const,
    ...Object.entries(objectAt(cluster, '/status/currentRequest')).map(
      ([id, request]) => [`data center ${id}`, request] as const,
    ),
  ];
  return requests.flatMap(([subject, request]) => {
    const method = textAt(request, '/method');
    const state = textAt(request, '/state')?.toLowerCase() ?? 'sent';
    return method ? { state, summary: `${method} for ${subject} (${state})` } : [];
  });
}

function verdict(cluster: JsonObject): Verdict | undefined {
  const open = requestsOf(cluster).filter(({ state }) => state !== 'done');
  const message = `IONOS Cloud requests: ${open.map(({ summary }) => summary).join('; ')}.`;
  if (open.some(({ state }) => state === 'failed'))
    return { state: 'failing', label: 'Request failed', message };

  const condition = listAt(cluster, '/status/conditions').find(
    (entry) => textAt(entry, '/type') === 'ClusterReady',
  );
  const since = textAt(condition, '/lastTransitionTime');
  if (getAt(cluster, '/status/ready') === true) return { state: 'ready', label: 'Ready', since };
  if (open.length > 0) return { state: 'pending', label: 'Provisioning', message, since };
  if (textAt(condition, '/status') !== 'False') return undefined;
  const state = textAt(condition, '/severity') === 'Error' ? 'failing' : 'pending';
  return {
    state,
    label: 'Not ready',
    message: textAt(condition, '/message') ?? textAt(condition, '/reason'),
    since,
  };
}
