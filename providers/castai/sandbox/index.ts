import { http, type RequestHandler } from 'msw';
import { objectIn, pageOf } from '../../kit/imitation.ts';
import type { Sandbox, SandboxStore } from '../../provider.ts';
import type { Settings } from '../settings.ts';
import { configurationRoutes, templateRoutes, type Call, type Route } from './routes.ts';
import { refuse } from './input.ts';
import { policyRoutes } from './policies.ts';
import { seed } from './seed.ts';
import type { State } from './state.ts';
import { clusterView, matchingTypes, nodeView } from './views.ts';

const url = 'https://api.castai.invalid';
const apiKey = 'sandbox-castai-api-key';
const POD_FORMULAS = [
  'NUM_MAX_NET_INTERFACES * (NUM_IP_PER_INTERFACE - 1) + 2',
  'math.least(110, NUM_MAX_NET_INTERFACES * (NUM_IP_PER_INTERFACE - 1) * NUM_IP_PER_PREFIX + 2)',
];

function listNodes({ cluster, query }: Call): Response {
  const limit = Number(query.get('page.limit') ?? 100);
  if (!(limit >= 1 && limit <= 500)) return refuse(400, 'page.limit must be from 1 to 500');
  const matches = (name: string, value: string) => (query.get(name) ?? value) === value;
  const nodes = cluster.nodes.filter(
    (node) =>
      matches('nodeTemplateName', node.template) && matches('nodeConfigurationName', node.configuration),
  );
  const { items, next } = pageOf(nodes, query.get('page.cursor'), limit);
  return Response.json({ items: items.map((node) => nodeView(cluster, node)), nextCursor: next });
}

const routes: Route[] = [
  ['get', 'external-clusters/:cluster', ({ cluster }) => Response.json(clusterView(cluster))],
  ['get', 'external-clusters/:cluster/nodes', listNodes],
  ...configurationRoutes,
  ...templateRoutes,
  ...policyRoutes,
];

function handlers(store: SandboxStore): RequestHandler[] {
  const clusters = () => (store.state() as State).clusters;
  const base = `${url}/v1/kubernetes`;
  const handle = ([method, path, answer]: Route, writes = method !== 'get') =>
    http[method](`${base}/${path}`, async ({ request, params }) => {
      const body = await objectIn(request);
      const cluster = clusters().find(({ id }) => id === params.cluster);
      if (!cluster) return refuse(404, 'cluster not found');
      if (writes && !cluster.automated) return refuse(400, 'the cluster is connected in read-only mode');
      const response = answer({
        cluster,
        id: String(params.id),
        body,
        query: new URL(request.url).searchParams,
      });
      if (writes && response.ok) store.save();
      return response;
    });
  const filter = ({ cluster, body }: Call) =>
    Response.json({ availableInstanceTypes: matchingTypes(cluster, body?.constraints) });

  return [
    http.all('*', ({ request }) =>
      request.headers.get('X-API-Key') === apiKey ? undefined : new Response(null, { status: 401 }),
    ),
    http.get(`${base}/external-clusters`, () => Response.json({ items: clusters().map(clusterView) })),
    http.get(`${base}/maxpods-formula-presets`, () => Response.json({ presets: POD_FORMULAS })),
    handle(['post', 'clusters/:cluster/filter-instance-types', filter], false),
    ...routes.map((route) => handle(route)),
  ];
}

export const sandbox: Sandbox<Settings> = {
  connectionId: 'castai',
  settings: { url, credentials: { apiKey } },
  seed,
  handlers,
};
