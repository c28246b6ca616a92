import type { RequestHandler } from 'msw';
import type { z } from 'zod';
import type { Activity, KindDescription, KindSummary, Parent } from '#core/api/kinds.ts';
import type { Denials, Fact, NodeList, Notice, Status } from '#core/api/resources.ts';
import type { ActionResult, ProviderRequest } from '#core/api/writes.ts';
import type { Issue } from '#core/issue.ts';
import type { Json, JsonObject } from '#core/json.ts';
import type { MachineQuery } from '#core/machines/query.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Effect, Impact } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import type { CodeMapping } from './kit/code/mapping.ts';

/** What a kind says of itself. The gateway adds the rest. */
export type Description = Omit<KindDescription, keyof KindSummary | 'choosesMachines'>;

/** All that the gateway knows of a provider. */
export interface Provider<Settings = unknown> {
  id: string;
  title: string;
  /** A connection's keys in the configuration file, apart from `id`, `provider`, `readOnly` and `sandbox`. */
  settings: z.ZodType<Settings>;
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
  sandbox: Sandbox<Settings>;
}

export interface OfflineKind extends KindSummary {
  schema: Schema;
  namePath: Pointer;
}

export interface ConnectionContext {
  /** Replaces the network, for the sandbox and for tests. */
  fetch?: typeof fetch;
  /** Where relative paths in the settings start. */
  directory: string;
}

export interface Connection {
  /** Called at every refresh; an adapter that has to discover its kinds caches them itself. */
  kinds(): Promise<Kind[]>;
  /** The credentials in use, so that the gateway can strike them from whatever it repeats. */
  credentials(): string[];
  close?(): void;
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
  withheld?: Pointer[];
  facts: Fact[];
  notices?: Notice[];
  denied?: Denials;
  createdAt?: string;
  updatedAt?: string;
}

/** One kind of one connection. Every method rejects with a `ProviderError`. */
export interface Kind {
  summary: KindSummary;
  parents(): Promise<Parent[]>;
  /** Without a parent: the schema alone, free of one cluster's hints and suggestions. */
  describe(parent?: string): Promise<Description>;
  list(parent: string): Promise<Stored[]>;
  /** For a provider that lists every parent at once. The gateway then prefers it to `list`. */
  listAll?(): Promise<Stored[]>;
  /** Calls `onChange` when a list would now differ, until the returned function is called. */
  watch?(onChange: () => void): () => void;
  read(parent: string, id: string): Promise<Stored>;

  prepareCreate(parent: string, document: JsonObject, options: JsonObject): Promise<Prepared<{ id: string }>>;
  /**
   * `document` is the merged result, whole. A kept secret is in it when it was in `current.document`; a withheld
   * one is absent when kept and null when cleared.
   */
  prepareUpdate(current: Stored, document: JsonObject, options: JsonObject): Promise<Prepared<void>>;
  prepareDelete(current: Stored, options: JsonObject): Promise<Prepared<{ pending: boolean }>>;

  nodes?(current: Stored): Promise<NodeList>;
  /**
   * Which machines `document` allows; undefined on a cloud that the catalogue lacks. The document may be a
   * half-typed draft, so nothing in it can be relied on.
   */
  machines?(parent: string, document: JsonObject): Promise<MachineQuery | undefined>;
  /** How fast nodes are replaced under `document`: "at most 10% at a time". */
  pace?(current: Stored, document: JsonObject): Promise<string | undefined>;
  activity?(current: Stored): Promise<Activity>;
  prepareAction?(current: Stored, name: string, parameters: JsonObject): Promise<Prepared<ActionResult>>;
  /** The draft that a starter yields. It writes nothing. */
  start?(parent: string, starter: string, parameters: JsonObject): Promise<JsonObject>;
}

/** A write that is ready to send. The review, the dry run and the real write all see this same object. */
export interface Prepared<Result> {
  request: ProviderRequest;
  /** What only the adapter can find, such as a name that is taken. An error stops the write. */
  issues?: Issue[];
  /** What a write does that its changed fields do not say: needed for a delete, rare otherwise. */
  effect?: Effect & { impact: Impact };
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
