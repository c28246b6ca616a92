import type { JsonObject } from '#core/json.ts';

// Type aliases, since only they count as JSON.
export type SandboxNode = {
  name: string;
  type: string;
  zone: string;
  spot: boolean;
  template: string;
  configuration: string;
  createdAt: string;
};

export type SandboxConfiguration = JsonObject & {
  id: string;
  name: string;
  version: number;
  default: boolean;
};
export type SandboxTemplate = JsonObject & { name: string; version: string };

export type SandboxCluster = {
  id: string;
  name: string;
  platform: 'eks' | 'gke' | 'aks';
  region: string;
  zones: string[];
  /** CAST AI manages its nodes, and does not only monitor them. */
  automated: boolean;
  suggestions: JsonObject;
  configurations: SandboxConfiguration[];
  templates: SandboxTemplate[];
  nodes: SandboxNode[];
  /** Absent until they are first written. */
  policies?: JsonObject;
};

export type State = { clusters: SandboxCluster[] };
