import type { JsonObject } from '#core/json.ts';

export type Machine = {
  id: string;
  type: string;
  zone: string;
  spot: boolean;
  createdAt: string;
};

export type Group = {
  /** The kind's id. */
  kind: string;
  /** As Spot returns it, except that secrets and scripts are references into the vault. */
  item: JsonObject;
  machines: Machine[];
  /** A Beanstalk group's maintenance status. */
  maintenance?: string;
  /** An AWS Elastigroup's. */
  suspensions?: { name: string; expiresAt: string | null }[];
};

export type Cluster = {
  kind: string;
  item: JsonObject;
  /** What an import of each node pool drafts. */
  nodePools: Record<string, JsonObject>;
};

export type Roll = {
  id: string;
  /** The Ocean cluster or the Elastigroup. */
  owner: string;
  groupIds: string[];
  /** It was started without a scope. */
  wholeCluster?: boolean;
  /** The ids of the machines to replace, batch by batch. */
  batches: string[][];
  finishedBatches: number;
  /** How long a batch takes, where it is not a few seconds. */
  batchMs?: number;
  status: 'IN_PROGRESS' | 'COMPLETED' | 'FAILED' | 'STOPPED';
  createdAt: string;
};

export type State = { clusters: Cluster[]; groups: Group[]; rolls: Roll[] };
