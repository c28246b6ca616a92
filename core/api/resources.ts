import type { Address } from '../address.ts';
import type { Json, JsonObject } from '../json.ts';
import type { Pointer } from '../pointer.ts';

export type State = 'ready' | 'pending' | 'failing' | 'deleting' | 'unknown';

export interface Condition {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  reason?: string;
  message?: string;
  since?: string;
}

export interface Status {
  state: State;
  /** The state in a word or two: "Ready", "Reconciling". */
  label: string;
  /** Why it is not ready. */
  message?: string;
  since?: string;
  conditions?: Condition[];
  /** Whatever else the provider reports, under its own names. */
  details?: JsonObject;
}

/** One thing worth knowing at a glance: a list column, or a line at the top of the detail page. */
export interface Fact {
  label: string;
  value: string | number | string[];
  unit?: string;
  /** Left out of a crowded list. */
  minor?: boolean;
}

/** Something to know before editing, such as another tool that will undo the edit. */
export interface Notice {
  severity: 'info' | 'warning';
  title: string;
  message: string;
}

/** Why each write is not possible. A write without an entry is allowed. */
export type Denials = Partial<Record<'create' | 'update' | 'delete', string>>;

export interface Resource extends Address {
  name: string;
  parentName: string;
  /** The editable part, in wire shape. Hidden values are absent. */
  document: JsonObject;
  status: Status;
  version: string;
  /** For each hidden value, whether it is set. */
  secrets: Record<Pointer, boolean>;
  facts: Fact[];
  notices: Notice[];
  denied: Denials;
  createdAt?: string;
  updatedAt?: string;
}

export interface SavedResource extends Resource {
  write: {
    /** Changes that the provider accepted but does not show when read back. */
    notApplied: { path: Pointer; expected?: Json; actual?: Json }[];
    /** Actions worth running now, such as a roll after a change that reaches only new nodes. */
    suggestedActions: string[];
  };
}

export type SortKey = 'name' | 'kind' | 'connection' | 'parent' | 'state' | 'updatedAt';

export interface ResourceQuery {
  connection?: string;
  kind?: string;
  parent?: string;
  state?: State;
  q?: string;
  /** A leading `-` reverses the order. */
  sort?: SortKey | `-${SortKey}`;
  limit?: number;
  cursor?: string;
}

export interface ConnectionError {
  connection: string;
  kind?: string;
  parent?: string;
  code: string;
  message: string;
}

export interface ResourcePage {
  items: Resource[];
  total: number;
  nextCursor: string | null;
  errors: ConnectionError[];
  /** When the stalest listed connection was last read. */
  refreshedAt: string | null;
  /** Connections that are still being read for the first time. */
  loading: string[];
}

export interface Node {
  name: string;
  type?: string;
  zone?: string;
  lifecycle?: 'spot' | 'on-demand';
  state?: string;
  createdAt?: string;
  vcpus?: number;
  /** Kubernetes labels, or their well-known equivalents where the provider reports the same facts. */
  labels: Record<string, string>;
}

export interface NodeList {
  items: Node[];
  /** Why the nodes cannot be read. When present, `items` says nothing about their number. */
  unavailable?: string;
  /** The definition's ceiling on the vCPUs of all its nodes. */
  vcpuLimit?: number;
}
