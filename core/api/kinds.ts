import type { Json, JsonObject } from '../json.ts';
import type { Pointer } from '../pointer.ts';
import type { Impact } from '../schema/annotations.ts';
import type { Schema } from '../schema/types.ts';
import type { Denials } from './resources.ts';

export interface KindSummary {
  id: string;
  /** "Fleet", "AKS virtual node group". */
  title: string;
  pluralTitle: string;
  /** One sentence on what it defines. */
  description: string;
  /** What its parents are called ("Cluster", "Namespace"); absent when it has none. */
  parentTitle?: string;
}

export interface Parent {
  id: string;
  name: string;
  /** A region or the like, to tell parents apart. */
  detail?: string;
}

/** The value that applies while a field is unset, and where it comes from: "from the cluster". */
export interface Hint {
  value: Json;
  source: string;
}

/** Something that can be done to a resource, other than editing it. */
export interface Action {
  name: string;
  title: string;
  /** What will happen, for the confirmation. */
  effect: string;
  impact: Impact;
  parameters?: Schema;
  /** Offered after a save that reaches only new nodes. */
  appliesChanges?: boolean;
}

/** An action that is under way or lately ended. */
export interface Operation {
  id: string;
  action: string;
  title: string;
  state: 'running' | 'succeeded' | 'failed' | 'stopped';
  /** "Batch 2 of 5". */
  detail?: string;
  percent?: number;
  startedAt?: string;
  steps?: { name: string; state: string }[];
  /** The action that stops it, with its parameters. */
  stop?: { action: string; parameters: JsonObject };
}

/** What can be done to one resource now, and what is under way. */
export interface Activity {
  /** `denied` says why an action cannot run at the moment. */
  actions: (Action & { denied?: string })[];
  operations: Operation[];
}

/** A way to begin a new resource from something that the provider already has, such as a node pool. */
export interface Starter {
  name: string;
  title: string;
  description: string;
  parameters: Schema;
  /** The kind cannot be created from a blank form. */
  required?: boolean;
}

export interface KindDescription extends KindSummary {
  schema: Schema;
  /** The field that names a resource. */
  namePath: Pointer;
  /** What a new resource's document starts as: only what cannot be left out, such as `apiVersion`. */
  blank: JsonObject;
  /** Fields that tie a resource to its origin, such as a tool's tracking label, and that a duplicate leaves out. */
  notCopied?: Pointer[];
  hints: Record<Pointer, Hint>;
  actions: Action[];
  starters: Starter[];
  /** Schemas for each write's `options`. */
  options: Partial<Record<'create' | 'update' | 'delete', Schema>>;
  denied: Denials;
  /** The machines route answers for it. */
  choosesMachines: boolean;
}
