import type { JsonObject } from '#core/json.ts';

// Type aliases, since only they count as JSON.
export type SandboxNode = {
  name: string;
  cloud: string;
  type: string;
  region: string;
  zone: string;
  capacity: string;
  createdAt: string;
};

export type SandboxFleet = {
  id: string;
  /** As it was last written, without the Hetzner key. */
  body: JsonObject;
  hasKey: boolean;
  /** Why it never becomes ready. */
  problem?: string;
  createdAt: string;
  updatedAt: string;
  nodes: SandboxNode[];
};

export type SandboxCluster = {
  id: string;
  name: string;
  region: string;
  tier: string;
  status: string;
  fleets: SandboxFleet[];
};

export type State = { clusters: SandboxCluster[] };
