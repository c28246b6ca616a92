import type { Issue } from '../issue.ts';
import type { Json, JsonObject } from '../json.ts';
import type { Pointer } from '../pointer.ts';
import type { Impact } from '../schema/annotations.ts';

/** One difference between two documents. An absent side is unset. */
export interface Difference {
  path: Pointer;
  before?: Json;
  after?: Json;
}

export interface Change extends Difference {
  impact: Impact;
  /** The value is a secret or sensitive: this says what happens to it, in place of `before` and `after`. */
  hidden?: 'set' | 'replaced' | 'cleared';
  /** The effect in the provider's words. */
  note?: string;
  likely?: boolean;
}

/** What a write does to running nodes, all changes taken together. */
export interface Consequences {
  /** "Replaces 12 of 14 nodes, at most 10% at a time". */
  sentence: string;
  /** It replaces or evicts, or its effect is unknown: the user must acknowledge it. */
  disruptive: boolean;
  /** The nodes touched, where they could be read. `exact` is false for "up to". */
  nodes?: { names: string[]; total: number; exact: boolean };
  notes: string[];
}

/** A call to a provider, without its credentials. */
export interface ProviderRequest {
  method: string;
  url: string;
  body?: Json;
}

export interface Plan {
  changes: Change[];
  /** The gravest impact among the changes. */
  impact: Impact;
  consequences: Consequences;
  issues: Issue[];
  /** What would be sent, secrets masked; null when nothing would be. */
  request: ProviderRequest | null;
  digest: string;
}

export interface Conflict {
  path: Pointer;
  base?: Json;
  theirs?: Json;
  mine?: Json;
}

/** What any write may carry. */
export interface WriteExtras {
  note?: string;
  options?: JsonObject;
  digest?: string;
}

export interface CreateBody extends WriteExtras {
  draft: JsonObject;
}

export interface UpdateBody extends CreateBody {
  base: JsonObject;
}

export interface ActionBody extends WriteExtras {
  parameters?: JsonObject;
}

export interface ActionResult {
  message: string;
}

/** An RFC 9457 problem document. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  code: string;
  requestId?: string;
  issues?: Issue[];
  conflicts?: Conflict[];
  plan?: Plan;
}
