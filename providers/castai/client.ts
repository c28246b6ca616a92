import pLimit from 'p-limit';
import { z } from 'zod';
import type { ProviderRequest } from '#core/api/writes.ts';
import type { JsonObject } from '#core/json.ts';
import { checkedAgainstList } from '../kit/absence.ts';
import { createHttp, type CallListener, urlOf, type Http } from '../kit/http.ts';
import { countingWrites, sharedNodeList, type CountsWrites } from '../kit/nodes.ts';
import { allPages } from '../kit/pages.ts';
import { bodyOf } from '../kit/replies.ts';
import { clusterShape, type Cluster } from './cluster.ts';
import { explain, isOwnSuccess } from './refusals.ts';
import { DEFAULT_URL, type Settings } from './settings.ts';
import * as shapes from './shapes.ts';

/** As long as CAST AI's own client waits. */
const TIMEOUT_MS = 60_000;
/** CAST AI publishes no rate limit, so we stay modest. */
const CALLS_AT_ONCE = 4;
const CLUSTER_KEPT_MS = 60_000;
const LARGEST_PAGE = '500';

/** The list that a reply is about. It may be null, but a reply without it is not CAST AI's. */
const statedList = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(item)
    .nullable()
    .transform((items) => items ?? []);

export type NodeFilter = { nodeTemplateName: string } | { nodeConfigurationName: string };

export interface Client extends CountsWrites {
  clusters(): Promise<Cluster[]>;
  /** At most a minute old. */
  cluster(id: string): Promise<Cluster>;
  configurations(cluster: string): Promise<shapes.Configuration[]>;
  configuration(cluster: string, id: string): Promise<shapes.Configuration>;
  suggestions(cluster: string): Promise<shapes.Suggestions>;
  podFormulas(): Promise<string[]>;
  /** With the default one. No route gets a single template. */
  templates(cluster: string, options?: { stats: boolean }): Promise<shapes.ListedTemplate[]>;
  nodes(cluster: string, filter?: NodeFilter): Promise<shapes.CastNode[]>;
  /** All of a cluster's nodes, from a list that is shared for a few seconds. */
  sharedNodes(cluster: string): Promise<shapes.CastNode[]>;
  policies(cluster: string): Promise<JsonObject>;
  /** The instance types that CAST AI itself finds for a template. */
  matchingTypes(cluster: string, template: JsonObject): Promise<shapes.InstanceType[]>;
  /** A write beneath a cluster, ready for `send`. */
  request(method: string, cluster: string, path: string[], body?: JsonObject): ProviderRequest;
  send: Http;
}

export function createClient(
  { url = DEFAULT_URL, credentials }: Settings,
  network?: typeof fetch,
  onCall?: CallListener,
): Client {
  const http = createHttp({
    service: 'CAST AI',
    fetch: network,
    onCall,
    timeoutMs: TIMEOUT_MS,
    explain,
    isOwnSuccess,
    headers: () => ({
      'X-API-Key': credentials.apiKey,
      ...(credentials.organizationId && { 'X-CastAI-Organization-Id': credentials.organizationId }),
    }),
  });
  const limit = pLimit(CALLS_AT_ONCE);
  const { http: send, writes } = countingWrites((request, options) => limit(http, request, options));
  const at = (path: string[], query?: Record<string, string | undefined>) =>
    urlOf(url, ['v1', 'kubernetes', ...path], query);
  const get = async <Body>(address: string, shape: z.ZodType<Body>, what: string) =>
    bodyOf(await send({ method: 'GET', url: address }), shape, `CAST AI's ${what}`);
  const itemsAt = async <Item>(address: string, item: z.ZodType<Item>, what: string) =>
    (await get(address, z.object({ items: statedList(item) }), `list of ${what}`)).items;
  const request: Client['request'] = (method, cluster, path, body) => ({
    method,
    url: at(['clusters', cluster, ...path]),
    ...(body && { body }),
  });

  const known = new Map<string, { cluster: Cluster; until: number }>();
  function remember(cluster: Cluster): Cluster {
    known.set(cluster.id, { cluster, until: performance.now() + CLUSTER_KEPT_MS });
    return cluster;
  }

  const clusters: Client['clusters'] = async () =>
    (await itemsAt(at(['external-clusters']), clusterShape, 'clusters')).map(remember);
  const inCluster = <Found>(cluster: string, read: Promise<Found>): Promise<Found> =>
    checkedAgainstList(
      read,
      async () => (await clusters()).some(({ id }) => id === cluster),
      `CAST AI has no cluster ${cluster}.`,
    );
  const configurations: Client['configurations'] = async (cluster) =>
    inCluster(
      cluster,
      itemsAt(
        at(['clusters', cluster, 'node-configurations']),
        shapes.configurationShape,
        'node configurations',
      ),
    );
  const nodes: Client['nodes'] = (cluster, filter) =>
    allPages("CAST AI's list of nodes", async (cursor) => {
      const query = { ...filter, 'page.limit': LARGEST_PAGE, 'page.cursor': cursor };
      const shape = z.object({ items: statedList(shapes.nodeShape), nextCursor: z.string().nullish() });
      const page = await get(at(['external-clusters', cluster, 'nodes'], query), shape, 'list of nodes');
      return { items: page.items, next: page.nextCursor };
    });

  return {
    request,
    send,
    writes,
    clusters,
    configurations,
    nodes,
    sharedNodes: sharedNodeList({ writes }, nodes),

    async cluster(id) {
      const kept = known.get(id);
      if (kept && performance.now() < kept.until) return kept.cluster;
      return remember(await inCluster(id, get(at(['external-clusters', id]), clusterShape, 'cluster')));
    },

    configuration: async (cluster, id) =>
      checkedAgainstList(
        get(
          at(['clusters', cluster, 'node-configurations', id]),
          shapes.configurationShape,
          'node configuration',
        ),
        async () => (await configurations(cluster)).some((listed) => listed.id === id),
        `This cluster has no node configuration ${id}.`,
      ),

    suggestions: async (cluster) =>
      get(
        at(['clusters', cluster, 'node-configurations', 'suggestions']),
        shapes.suggestionsShape,
        'suggestions',
      ),

    async podFormulas() {
      const shape = z.object({ presets: statedList(z.string()) });
      return (await get(at(['maxpods-formula-presets']), shape, 'list of formulas')).presets;
    },

    async templates(cluster, { stats } = { stats: false }) {
      const query = { includeDefault: 'true', excludeStats: stats ? undefined : 'true' };
      const address = at(['clusters', cluster, 'node-templates'], query);
      return inCluster(cluster, itemsAt(address, shapes.listedTemplateShape, 'node templates'));
    },

    policies: async (cluster) =>
      inCluster(cluster, get(at(['clusters', cluster, 'policies']), shapes.policiesShape, 'set of policies')),

    async matchingTypes(cluster, template) {
      const reply = await send(request('POST', cluster, ['filter-instance-types'], template), { safe: true });
      const shape = z.object({ availableInstanceTypes: statedList(shapes.instanceTypeShape) });
      return bodyOf(reply, shape, "CAST AI's list of instance types").availableInstanceTypes;
    },
  };
}
