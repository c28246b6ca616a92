import { http, type PathParams, type RequestHandler } from 'msw';
import { omit, own, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { textOf } from '../../kit/facts.ts';
import { hoursAgo, objectIn, pageOf } from '../../kit/imitation.ts';
import type { Sandbox, SandboxStore } from '../../provider.ts';
import { tokenUrlOf, type Settings } from '../settings.ts';
import { enabledClouds } from '../stored.ts';
import { API_KEY } from '../values.ts';
import { FAULTS, refuse } from './faults.ts';
import { faultIn } from './input.ts';
import { seed } from './seed.ts';
import type { SandboxCluster, SandboxFleet, State } from './state.ts';
import { clusterView, fleetView, nodesStillAllowed, nodeView } from './views.ts';

const url = 'https://api.cloudfleet.invalid/v1';
const credentials = {
  organizationId: '5f0c8a41-9e27-4b6d-8c35-7a1e4d2b9f08',
  tokenId: 'sandbox-token-id',
  tokenSecret: 'sandbox-cloudfleet-secret',
};
const tokenUrl = tokenUrlOf(credentials.organizationId, 'https://accounts.cloudfleet.invalid');
const ACCESS_TOKEN = 'sandbox-cloudfleet-access-token';

type Answer = Response | Promise<Response>;
interface Call {
  request: Request;
  params: PathParams;
}

async function grantToken({ request }: { request: Request }): Promise<Response> {
  const form = new URLSearchParams(await request.text());
  const valid =
    form.get('grant_type') === 'client_credentials' &&
    form.get('client_id') === credentials.tokenId &&
    form.get('client_secret') === credentials.tokenSecret;
  return valid
    ? Response.json({ access_token: ACCESS_TOKEN, expires_in: 300, token_type: 'Bearer' })
    : Response.json({ error: 'invalid_client', error_description: 'Invalid client' }, { status: 401 });
}

/** Keeps whether there is a key, never the key. Only an enabled block keeps one that is left out. */
function written(body: JsonObject): Pick<SandboxFleet, 'body' | 'hasKey' | 'updatedAt'> {
  return {
    body: setAt(omit(body, ['id']), API_KEY, undefined),
    hasKey: enabledClouds(body).includes('hetzner') || getAt(body, API_KEY) !== undefined,
    updatedAt: hoursAgo(0),
  };
}

function listNodes(cluster: SandboxCluster, request: Request): Response {
  const query = new URL(request.url).searchParams;
  const [, pool] = (query.get('labelSelector') ?? '').split('=');
  const nodes = cluster.fleets
    .filter(({ id }) => pool === undefined || id === pool)
    .flatMap((fleet) => fleet.nodes.map((node) => nodeView(fleet, node)));
  const { items, next } = pageOf(nodes, query.get('continue'), Number(query.get('limit') ?? Infinity));
  return Response.json({ kind: 'NodeList', apiVersion: 'v1', metadata: { continue: next }, items });
}

function handlers(store: SandboxStore): RequestHandler[] {
  const clusters = () => (store.state() as State).clusters;

  const inCluster = (answer: (cluster: SandboxCluster, request: Request) => Answer) => (call: Call) => {
    const cluster = clusters().find(({ id }) => id === call.params.cluster);
    return cluster ? answer(cluster, call.request) : refuse(404, 'cluster not found');
  };
  const onFleet =
    (answer: (fleet: SandboxFleet, cluster: SandboxCluster, request: Request) => Answer) => (call: Call) =>
      inCluster((cluster, request) => {
        const fleet = cluster.fleets.find(({ id }) => id === call.params.fleet);
        return fleet ? answer(fleet, cluster, request) : refuse(404, 'fleet not found');
      })(call);

  async function create(cluster: SandboxCluster, request: Request): Promise<Response> {
    const body = (await objectIn(request)) ?? {};
    const id = textOf(body.id) ?? '';
    const fault = faultIn(body);
    if (fault) return refuse(400, fault);
    if (cluster.status === 'creating') return refuse(409, 'the cluster is still provisioning');
    if (cluster.fleets.some((fleet) => fleet.id === id)) return refuse(409, 'the fleet already exists');
    cluster.fleets.push({ id, ...written(body), createdAt: hoursAgo(0), nodes: [] });
    store.save();
    return Response.json(id);
  }

  async function replace(fleet: SandboxFleet, _: SandboxCluster, request: Request): Promise<Response> {
    const body = (await objectIn(request)) ?? {};
    const fault = faultIn(body, fleet);
    if (fault) return refuse(400, fault);
    const save = (accepted: JsonObject) => {
      Object.assign(fleet, written(accepted));
      fleet.nodes = nodesStillAllowed(fleet);
      store.save();
      return Response.json(fleet.id);
    };
    return own(FAULTS, fleet.id)?.(body, save) ?? save(body);
  }

  function remove(fleet: SandboxFleet, cluster: SandboxCluster): Response {
    cluster.fleets = cluster.fleets.filter((other) => other !== fleet);
    store.save();
    return new Response(null, { status: 204 });
  }

  const fleets = `${url}/clusters/:cluster/fleets`;
  return [
    http.post(tokenUrl, grantToken),
    http.all('*', ({ request }) =>
      request.headers.get('Authorization') === `Bearer ${ACCESS_TOKEN}`
        ? undefined
        : refuse(401, 'Unauthorized'),
    ),
    http.get(`${url}/clusters`, () => Response.json(clusters().map(clusterView))),
    http.get(
      `${url}/clusters/:cluster`,
      inCluster((cluster) => Response.json(clusterView(cluster))),
    ),
    http.get(
      fleets,
      inCluster((cluster) => Response.json(cluster.fleets.map(fleetView))),
    ),
    http.post(fleets, inCluster(create)),
    http.get(
      `${fleets}/:fleet`,
      onFleet((fleet) => Response.json(fleetView(fleet))),
    ),
    http.put(`${fleets}/:fleet`, onFleet(replace)),
    http.delete(`${fleets}/:fleet`, onFleet(remove)),
    http.get('https://:cluster.cfke.invalid/api/v1/nodes', inCluster(listNodes)),
  ];
}

export const sandbox: Sandbox<Settings> = {
  connectionId: 'cloudfleet',
  settings: { url, tokenUrl, credentials },
  seed,
  handlers,
};
