import type { EventEmitter } from 'node:events';
import type { Address } from '#core/address.ts';
import type { Labels } from '#core/labels.ts';
import type { Schema } from '#core/schema/types.ts';
import type { EndedCall } from '#providers/kit/http.ts';
import type { Connection, Kind, Provider } from '#providers/provider.ts';
import { notFound } from '#server/base/gateway-error.ts';
import { secretsIn, type ConnectionSecrets } from '#server/base/redaction/resource.ts';

export type KindAddress = Pick<Address, 'connection' | 'kind'>;

export interface OpenConnection extends ConnectionSecrets {
  id: string;
  provider: Provider;
  sandbox: boolean;
  readOnly: boolean;
  labels: Labels;
  /** What it was opened with, for a reload to compare. */
  settings: unknown;
  adapter: Connection;
  calls: EventEmitter<{ ended: [EndedCall] }>;
  resetSandbox?: () => void;
}

/** The configured connections, and the way from an address to its adapter. A reload changes them. */
export class Connections {
  #byId: Map<string, OpenConnection>;
  readonly #inUse = new Set<{ id: string; work: Promise<unknown> }>();
  readonly #replacing = new Map<string, Promise<unknown>>();
  /** A late answer to a closed connection can still repeat one of these. */
  readonly #formerSecrets = new Set<string>();
  readonly #subscribers: ((connection: OpenConnection) => void)[] = [];

  constructor(all: OpenConnection[]) {
    this.#byId = new Map(all.map((connection) => [connection.id, connection]));
  }

  get all(): OpenConnection[] {
    return [...this.#byId.values()];
  }

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  find(id: string): OpenConnection | undefined {
    return this.#byId.get(id);
  }

  get(id: string): OpenConnection {
    const found = this.find(id);
    if (!found) throw notFound(`There is no connection "${id}".`);
    return found;
  }

  async kind({ connection, kind }: KindAddress): Promise<Kind> {
    const kinds = await this.get(connection).adapter.kinds();
    const found = kinds.find(({ summary }) => summary.id === kind);
    if (!found) throw notFound(`The connection "${connection}" has no kind "${kind}".`);
    return found;
  }

  /** The kind's schema, free of any one parent's hints. */
  async schema(address: KindAddress): Promise<Schema> {
    const kind = await this.kind(address);
    return (await kind.describe()).schema;
  }

  /** Every credential and typed secret, to redact from whatever is repeated or logged. */
  credentials(): string[] {
    return [...this.all.flatMap(secretsIn), ...this.#formerSecrets];
  }

  /** Hears of each call to a provider, also by the connections that a reload opens later. */
  onCall(listener: (connection: OpenConnection, call: EndedCall) => void): void {
    const subscribe = (connection: OpenConnection): void =>
      void connection.calls.on('ended', (call) => listener(connection, call));
    this.#subscribers.push(subscribe);
    this.all.forEach(subscribe);
  }

  /** Keeps a reload from closing the connection until `start`'s work has ended. */
  async using<Result>(id: string, start: () => Promise<Result>): Promise<Result> {
    while (this.#replacing.has(id)) await this.#replacing.get(id);
    const use = { id, work: start() };
    this.#inUse.add(use);
    return use.work.finally(() => this.#inUse.delete(use));
  }

  /** Adds, replaces or removes a connection, once it is not in use. Nothing runs between that and `onReplaced`. */
  async replace(id: string, next: OpenConnection | undefined, onReplaced: () => void): Promise<void> {
    const uses = [...this.#inUse].filter((use) => use.id === id).map(({ work }) => work);
    if (uses.length > 0) {
      const ended = Promise.allSettled(uses);
      this.#replacing.set(id, ended);
      await ended;
      this.#replacing.delete(id);
    }
    const old = this.find(id);
    if (next) this.#byId.set(id, next);
    else this.#byId.delete(id);
    if (next) for (const subscribe of this.#subscribers) subscribe(next);
    onReplaced();
    if (!old) return;
    for (const secret of secretsIn(old)) this.#formerSecrets.add(secret);
    old.adapter.close?.();
  }

  /** Puts them in the order of `ids`. */
  sort(ids: string[]): void {
    this.#byId = new Map(ids.map((id) => [id, this.get(id)]));
  }

  close(): void {
    for (const { adapter } of this.all) adapter.close?.();
  }
}
