import type { JsonObject } from '#core/json.ts';
import type { SandboxWorkload } from './workloads/objects.ts';

export type State = {
  revision: number;
  /** Replaced, never changed in place. */
  objects: JsonObject[];
  nodes: JsonObject[];
  /** When each changed object's controller gets to it, by uid. */
  due: Record<string, number>;
  /** Without them, no node is ever started or replaced. */
  workloads?: SandboxWorkload[];
  /** The nodes that another provider has started in the cluster. */
  otherNodes?: string[];
};
