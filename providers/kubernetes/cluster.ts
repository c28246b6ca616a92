import type { Parent } from '#core/api/kinds.ts';
import type { Json } from '#core/json.ts';
import { isFailure } from '../kit/errors.ts';
import type { Api } from './client/api.ts';
import { cached, type Cached } from '../kit/cached.ts';
import { idOf, pathOf, type ResourceType } from './client/discovery.ts';
import { ClusterNodes } from './cluster-nodes.ts';
import type { Inventory } from './inventory.ts';
import { paced } from '../kit/paced.ts';
import { Lists } from './pods/lists.ts';
import { readNodeClaims, type NodeClaim } from './pods/node-claims.ts';
import { textAt } from '../kit/read.ts';
import { createSchemaSource, type SchemaSource } from './schema/openapi.ts';

/** What the kinds of one connection share. */
export interface Cluster {
  api: Api;
  /** The only namespaces that the connection may use, if the configuration limits it. */
  confinedTo?: string[];
  schemas: SchemaSource;
  types: Cached<ResourceType[]>;
  /** How many writes were sent, of any kind: what was read before the last may be out of date. */
  writes: number;
  nodes: ClusterNodes;
  claims(): Promise<NodeClaim[]>;
  /** By kind, so that one kind can use another's watch. */
  inventories: Map<string, Inventory>;
  namespaces(): Promise<Parent[]>;
  /** Every object of another kind; undefined when the cluster does not serve it. */
  objectsOf(id: string, namespace?: string): Promise<Json[] | undefined>;
  /** One cluster-scoped object, with its status. */
  objectNamed(id: string, name: string): Promise<Json | undefined>;
}

export function createCluster(api: Api, types: Cached<ResourceType[]>, confinedTo?: string[]): Cluster {
  const names = cached(15_000, async () => {
    try {
      const listed = await api.items(['api', 'v1', 'namespaces']);
      return listed.flatMap((namespace) => textAt(namespace, '/metadata/name') ?? []);
    } catch (error) {
      if (isFailure(error, 'forbidden')) return [api.transport.namespace ?? 'default'];
      throw error;
    }
  });
  const typeOf = async (id: string): Promise<ResourceType | undefined> =>
    (await types()).find((candidate) => idOf(candidate) === id);
  return {
    api,
    confinedTo,
    types,
    writes: 0,
    nodes: new ClusterNodes(api),
    claims: paced(() => readNodeClaims(new Lists(api))),
    inventories: new Map(),
    schemas: createSchemaSource(api),
    namespaces: async () => (confinedTo ?? (await names())).map((name) => ({ id: name, name })),
    async objectsOf(id, namespace) {
      const type = await typeOf(id);
      return type && api.items(pathOf(type, namespace));
    },
    async objectNamed(id, name) {
      const type = await typeOf(id);
      return type && api.get([...pathOf(type, undefined), name]);
    },
  };
}
