import { z } from 'zod';
import type { ProviderRequest } from '#core/api/writes.ts';
import type { JsonObject } from '#core/json.ts';
import { checkedAgainstList } from '../kit/absence.ts';
import { createHttp, type CallListener, urlOf, type Http } from '../kit/http.ts';
import { countingWrites, type CountsWrites } from '../kit/nodes.ts';
import { bodyOf, objectWith } from '../kit/replies.ts';
import { explain, explainKubernetes, isOwnSuccess } from './refusals.ts';
import { DEFAULT_URL, type Settings } from './settings.ts';
import { createTokens } from './token.ts';

const clusterShape = z.object({
  id: z.string(),
  name: z.string().nullish(),
  region: z.string().nullish(),
  status: z.string().nullish(),
  endpoint: z.string().nullish(),
});
export type Cluster = z.infer<typeof clusterShape>;

const fleetShape = objectWith('id');
export type Fleet = z.infer<typeof fleetShape>;

export interface Client extends CountsWrites {
  clusters(): Promise<Cluster[]>;
  cluster(id: string): Promise<Cluster>;
  fleets(cluster: string): Promise<Fleet[]>;
  fleet(cluster: string, id: string): Promise<Fleet>;
  creation(cluster: string, body: JsonObject): ProviderRequest;
  replacement(cluster: string, id: string, body: JsonObject): ProviderRequest;
  deletion(cluster: string, id: string): ProviderRequest;
  send: Http;
  /** Calls a cluster's Kubernetes API, which takes the same access token. */
  kubernetes: Http;
  credentials(): string[];
}

/** Every path of Cloudfleet's API is here. They follow its command line; it publishes no OpenAPI document. */
export function createClient(settings: Settings, network?: typeof fetch, onCall?: CallListener): Client {
  const tokens = createTokens(settings, network, onCall);
  const { http: send, writes } = countingWrites(
    tokens.authorize(createHttp({ service: 'Cloudfleet', fetch: network, onCall, explain, isOwnSuccess })),
  );
  const at = (...segments: string[]) => urlOf(settings.url ?? DEFAULT_URL, ['clusters', ...segments]);
  const get = async <Body>(url: string, shape: z.ZodType<Body>, what: string) =>
    bodyOf(await send({ method: 'GET', url }), shape, `Cloudfleet's ${what}`);

  const clusters: Client['clusters'] = async () => get(at(), z.array(clusterShape), 'list of clusters');
  const inCluster = <Found>(cluster: string, read: Promise<Found>): Promise<Found> =>
    checkedAgainstList(
      read,
      async () => (await clusters()).some(({ id }) => id === cluster),
      `Cloudfleet has no cluster ${cluster}.`,
    );
  const fleets: Client['fleets'] = async (cluster) =>
    inCluster(cluster, get(at(cluster, 'fleets'), z.array(fleetShape), 'list of fleets'));

  return {
    clusters,
    cluster: async (id) => inCluster(id, get(at(id), clusterShape, 'cluster')),
    fleets,
    fleet: async (cluster, id) =>
      checkedAgainstList(
        get(at(cluster, 'fleets', id), fleetShape, 'fleet'),
        async () => (await fleets(cluster)).some((listed) => listed.id === id),
        `This cluster has no fleet named "${id}".`,
      ),
    creation: (cluster, body) => ({ method: 'POST', url: at(cluster, 'fleets'), body }),
    replacement: (cluster, id, body) => ({ method: 'PUT', url: at(cluster, 'fleets', id), body }),
    deletion: (cluster, id) => ({ method: 'DELETE', url: at(cluster, 'fleets', id) }),
    send,
    writes,
    kubernetes: tokens.authorize(
      createHttp({
        service: "The cluster's Kubernetes API",
        fetch: network,
        onCall,
        explain: explainKubernetes,
      }),
    ),
    credentials: () => [settings.credentials.tokenSecret, ...tokens.recent()],
  };
}
