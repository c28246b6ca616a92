import type { RequestHandler } from 'msw';
import type { z } from 'zod';
import type { Activity, KindDescription, KindSummary, Parent } from '#core/api/kinds.ts';
import type { Denials, Fact, NodeList, Notice, Owner, Status } from '#core/api/resources.ts';
import type { RolloutNode } from '#core/api/workloads.ts';
import type { ActionResult, ProviderRequest } from '#core/api/writes.ts';
import type { Issue } from '#core/issue.ts';
import type { Json, JsonObject } from '#core/json.ts';
import type { MachineQuery } from '#core/machines/query.ts';
import type { Pointer } from '#core/pointer.ts';
import type { NodeOffer } from '#core/scheduling/offer.ts';
import type { NodeFacts, Pod, PodReading, WaitingPod } from '#core/scheduling/pods.ts';
import type { Effect, Impact } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import type { CallListener } from './kit/http.ts';
import type { CodeMapping } from './kit/code/mapping.ts';
import type { VendorModule } from './kit/code/modules.ts';
import type { Diagnosis, Permission } from './kit/diagnosis.ts';
import type { Manifests } from './manifests.ts';

/** What a kind says of itself. The gateway adds the rest. */
export type Description = Omit<
  KindDescription,
  keyof KindSummary | 'choosesMachines' | 'hasRollout' | 'hasPolicies' | 'cluster'
>;

/** All that the gateway knows of a provider. */
export interface Provider<Settings = unknown> {
  id: string;
  title: string;
  /** A connection's keys in the configuration file, apart from `id`, `provider`, `labels`, `readOnly` and `sandbox`. */
  settings: z.ZodType<Settings>;
  /** Where one entry stands for several connections: their settings, by what follows the entry's id and a dot. */
  split?(settings: Settings, directory: string): Map<string, Settings> | undefined;
  /** Each connection is one cluster, and its parents lie inside that. Otherwise each parent is a cluster. */
  connectionIsCluster?: boolean;
  /**
   * For each kind whose parents are resources too: their kind. Such a resource has no parent itself, and has the id
   * that its children know it by. It is in their cluster, and their hints link to it.
   */
  parentKinds?: Record<string, string>;
  /** The vendor's own variables, named when none of them is set. */
  variables: string[];
  /** Settings from those variables: undefined when none is set, an error when only some are. */
  fromEnvironment(environment: NodeJS.ProcessEnv): Settings | undefined;
  /** Makes no call: a provider that is down must not stop start-up. Throws on settings that cannot work. */
  connect(settings: Settings, context: ConnectionContext): Connection;
  /** The kinds whose schema needs no connection, for checking and converting files. */
  offlineKinds: OfflineKind[];
  /** How its offline kinds are written as code, by kind id. */
  code?: Record<string, CodeMapping>;
  /** Its published Terraform modules, whose calls an import reads. */
  terraformModules?: VendorModule[];
  /** For the provider whose kinds are not known in advance. */
  manifests?: Manifests;
  /** Its advice for `fleetform doctor`. */
  diagnosis?: Diagnosis<Settings>;
  sandbox: Sandbox<Settings>;
}

export interface OfflineKind extends KindSummary {
  schema: Schema;
  namePath: Pointer;
}

export interface ConnectionContext {
  /** Replaces the network, for the sandbox and for tests. */
  fetch?: typeof fetch;
  /** For each `createHttp`, so that the gateway can count the calls. */
  onCall?: CallListener;
  /** Where relative paths in the settings start. */
  directory: string;
  /** Spend no stored credential and rewrite no file, even if the connection then fails. */
  leavesFilesAlone?: boolean;
}

export interface Connection {
  /** Called at every refresh; an adapter that has to discover its kinds caches them itself. */
  kinds(): Promise<Kind[]>;
  /** The credentials in use, so that the gateway can redact them from whatever it repeats. */
  credentials(): string[];
  /** Where the connection is a cluster: what proves which one. Called at every refresh, and never rejects. */
  identifiers?(): Promise<string[]>;
  /** Where the tool that owns a resource takes it from. Undefined when it has no such tool. */
  originOf?(resource: Stored): Promise<Origin | undefined>;
  /** A file that its settings name now points elsewhere, so a reload has to connect again. */
  hasMoved?(): boolean;
  /** Where the connection is a Kubernetes cluster. */
  pods?: PodSource;
  /** Where the provider can tell, without a write: each permission that the connection would use. */
  permissions?(needs: { writes: boolean }): Promise<Permission[]>;
  close?(): void;
}

/** A cluster's pods, trimmed to what scheduling needs. Each read rejects with a `ProviderError` that names the cause. */
export interface PodSource {
  /** By the name of their node. */
  running(): Promise<PodReading<Map<string, Pod[]>>>;
  waiting(): Promise<PodReading<WaitingPod[]>>;
  countWaiting(): Promise<{ count: number; isPartial: boolean }>;
  /** Of the nodes that Karpenter started. It never rejects: `gaps` says what it could not read. */
  nodes(): Promise<{ factsOf: (name: string) => NodeFacts | undefined; gaps: string[] }>;
}

/** What a GitOps tool says of where a resource comes from. */
export interface Origin {
  /** The last one that yields the resource wins. */
  folders: OriginFolder[];
  /** What to look for there, if not the resource itself: the release whose values make it. */
  manifest?: JsonObject;
  /** Why no file can be edited. Without `folders`, why they are not known. */
  obstacle?: string;
}

export interface OriginFolder {
  /** As the cluster has it. It may hold credentials, and is never called. */
  url: string;
  /** Absent for the default branch. */
  branch?: string;
  path: string;
  depth: 'direct' | 'deep';
  /** What the tool does on top, as a kustomization would say it. */
  overrides?: JsonObject;
  /** The tool fills `${NAME}` in. */
  substitutes?: boolean;
  /** Why it takes no pull request. */
  obstacle?: string;
}

export interface IdentifiedParent extends Parent {
  /** For a cluster: what proves which one it is, from `kit/identifiers.ts`. */
  identifiers?: string[];
}

/** Another resource under the same parent, by its id or by one of its aliases. */
export interface Reference {
  kind: string;
  id: string;
}

/** A resource as the provider holds it. Secrets that the provider returns are still in `document`. */
export interface Stored {
  parent: string;
  id: string;
  name: string;
  document: JsonObject;
  status: Status;
  /** The provider's own version, where it has one. */
  version?: string;
  /** Secrets that are set but that the provider does not return, so they are absent from `document`. */
  unreturned?: Pointer[];
  facts: Fact[];
  notices?: Notice[];
  owner?: Owner;
  /** What it depends on, such as a pool's node class. The gateway works out the other direction. */
  uses?: Reference[];
  /** Other ids by which a reference may name it. */
  aliases?: string[];
  denied?: Denials;
  createdAt?: string;
  updatedAt?: string;
}

/** Two with the same fingerprint have the same items. `kit/lazy-list.ts` makes one. */
export interface LazyList {
  fingerprint: string;
  items(): Stored[];
}

/** One kind of one connection. Every method rejects with a `ProviderError`. */
export interface Kind {
  summary: KindSummary;
  parents(): Promise<IdentifiedParent[]>;
  /** Without a parent: the schema alone, free of one cluster's hints and suggestions. */
  describe(parent?: string): Promise<Description>;
  /**
   * What a parent gives to the fields that a resource leaves unset, as a document of this kind, hidden values included.
   * It makes no call: it answers from what `parents` last read.
   */
  inheritedValues?(parent: string): JsonObject | undefined;
  list(parent: string): Promise<Stored[]>;
  /** The same list. The index prefers it, and does not convert one that is as it was. */
  listLazily?(parent: string): Promise<LazyList>;
  /** For a provider that lists every parent at once. The gateway then prefers it to `list`. */
  listAll?(): Promise<Stored[]>;
  /** Calls `onChange` when a list would now differ, until the returned function is called. */
  watch?(onChange: () => void): () => void;
  read(parent: string, id: string): Promise<Stored>;

  prepareCreate(parent: string, document: JsonObject, options: JsonObject): Promise<Prepared<{ id: string }>>;
  /**
   * `document` is the merged result, whole. A kept secret is in it when it was in `current.document`; an unreturned
   * one is absent when kept and null when cleared.
   */
  prepareUpdate(current: Stored, document: JsonObject, options: JsonObject): Promise<Prepared<void>>;
  prepareDelete(current: Stored, options: JsonObject): Promise<Prepared<{ pending: boolean }>>;

  nodes?(current: Stored): Promise<NodeList>;
  /** Where `nodes` gets them just now. Without this, from a list of each resource's own. */
  nodeSource?(): NodeSource;
  /**
   * Which machines `document` allows; undefined on a cloud that the catalogue lacks. The document may be a
   * half-typed draft, so nothing in it can be relied on.
   */
  machines?(parent: string, document: JsonObject): Promise<MachineQuery | undefined>;
  /** For a kind that starts nodes for pods: what they would be like if `document` took the place of `stored`. */
  offer?(parent: string, document: JsonObject, stored?: JsonObject): Promise<NodeOffer>;
  /** Where nodes drift from their definition, and are then replaced by themselves. It tells no hold. */
  rollout?(current: Stored): Promise<RolloutNode[]>;
  /** How fast nodes are replaced under `document`: "at most 10% at a time". */
  pace?(current: Stored, document: JsonObject): Promise<string | undefined>;
  activity?(current: Stored): Promise<Activity>;
  prepareAction?(current: Stored, name: string, parameters: JsonObject): Promise<Prepared<ActionResult>>;
  /** The draft that a starter yields. It writes nothing. */
  start?(parent: string, starter: string, parameters: JsonObject): Promise<JsonObject>;
}

/** A `watch` answers from memory. One `cluster-list` serves all the resources of a parent that ask together. */
export type NodeSource = 'watch' | 'cluster-list' | 'own-list';

/** A write that is ready to send. The review, the dry run and the real write all see this same object. */
export interface Prepared<Result> {
  request: ProviderRequest;
  /** What only the adapter can find, such as a name that is taken. An error stops the write. */
  issues?: Issue[];
  /** What a write does that its changed fields do not say: needed for a delete, rare otherwise. `paths` name the fields behind it. */
  effect?: Effect & { impact: Impact; paths?: Pointer[] };
  /** Where a change that is for new nodes takes full effect without replacing the running ones. */
  needsNoRoll?: Pointer[];
  /** What else the review should say of its effect, such as who inherits a changed value. */
  notes?: string[];
  /** The names of the nodes that a changed field does not reach, whatever its impact. */
  spares?(path: Pointer): string[];
  /** Whether that is every running node, so that the field's change is one for new nodes. */
  sparesAll?(path: Pointer): boolean;
  /** The provider's own dry run, where it has one. */
  rehearse?(): Promise<Issue[]>;
  /** Sends `request`, once. */
  send(): Promise<Result>;
}

/** A stateful imitation of the provider's HTTP API. */
export interface Sandbox<Settings> {
  /** The id of its connection when the gateway starts without a configuration. */
  connectionId: string;
  /** Made-up credentials, and addresses under `.invalid`. */
  settings: Settings;
  seed(): Json;
  handlers(store: SandboxStore): RequestHandler[];
}

/** The sandbox's state, kept across restarts. It must hold only whether a secret is set, never the secret. */
export interface SandboxStore {
  /** The live state. A reset replaces it, so ask again for each request. */
  state(): Json;
  /** Call after changing the state. */
  save(): void;
}
