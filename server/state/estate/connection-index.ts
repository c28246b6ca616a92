import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { ConnectionError } from '#core/api/resources.ts';
import type { Kind } from '#providers/provider.ts';
import type { Logger } from '#server/base/log.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import type { OpenConnection } from '../connections/connections.ts';
import { secretsIn } from '#server/base/redaction/resource.ts';
import { isUnexpected } from '#server/base/gateway-error.ts';
import { redactError } from '#server/base/redaction/values.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import type { IndexedResource } from './indexed-resource.ts';
import { KindIndex, type KindContext } from './kind-index.ts';
import { OperationTracker } from './operations.ts';
import { FAST_REFRESH_WINDOW_MS, BUSY_MS, IDLE_MS, refreshOnChange, WATCHED_MS } from './pace.ts';
import type { ParentIndex } from './parent-index.ts';

export const CALLS_IN_FLIGHT = 8;
/** A provider that is silent for this long is marked, well before its calls time out. */
export const SLOW_MS = 10_000;

/** Keeps one connection's resources fresh. It shares no queue with another, so a stuck provider stalls only itself. */
export class ConnectionIndex {
  readonly id: string;
  readonly kinds = new Map<string, KindIndex>();
  readonly scheduler: Scheduler;
  readonly operations: OperationTracker;
  readonly firstFill: Promise<void>;
  /** When the last refresh began, whatever came of it. Undefined until the first has ended. */
  checkedAt: Date | undefined;
  /** When the last refresh that read anything began. */
  refreshedAt: Date | undefined;
  /** Where the connection is a cluster: what proves which one. Undefined until it has been asked. */
  identifiers: string[] | undefined;
  readonly #context: KindContext;
  readonly #stop = new AbortController();
  readonly #watches = new Map<string, { kind: Kind; stop: () => void }>();
  #lookedAt = -Infinity;
  #hurried = false;
  /** Resolves when the next refresh to begin has ended. Only while someone waits for that. */
  #next: { ended: Promise<void>; end: () => void } | undefined;
  #error: ConnectionError | undefined;
  /** During a refresh: when it began, or when a call last ended. */
  #silentSince: number | undefined;

  constructor(
    connection: OpenConnection,
    context: Pick<KindContext, 'listing' | 'interner' | 'intake' | 'onRefreshed' | 'onClustersChanged'>,
    log: Logger,
  ) {
    this.id = connection.id;
    const limit = pLimit(CALLS_IN_FLIGHT);
    this.#context = {
      ...context,
      connection,
      openedAt: Date.now(),
      limit: (call) =>
        limit(call).finally(() => {
          if (this.#silentSince !== undefined) this.#silentSince = performance.now();
        }),
      signal: this.#stop.signal,
      describeError: (error, where) => {
        const { code, message } = redactError(error, secretsIn(connection));
        const described = { connection: this.id, ...where, code, message };
        const isNews = !this.errors().some((known) => known.message === message);
        if (isNews)
          (isUnexpected(error) ? log.withError(error) : log).warn(
            holdsNoSecret(described),
            'A refresh failed',
          );
        return described;
      },
    };
    this.operations = new OperationTracker(connection, this.kinds, this.#stop.signal);
    this.scheduler = new Scheduler(
      () => this.#refresh(),
      (endedAt) => endedAt + this.#pause(),
      this.#stop.signal,
    );
    this.firstFill = this.scheduler.run();
  }

  /** A reader shortens the refresh interval. More readers cause no more refreshes. */
  look(): void {
    this.#lookedAt = performance.now();
    void this.scheduler.check();
  }

  /** Something was saved, so the next refresh comes as soon as it may. */
  hurry(): void {
    this.#hurried = true;
    this.operations.noteSave();
    void this.scheduler.check();
  }

  /** Someone has asked for a refresh. Resolves when one that began after that has ended. */
  refreshSoon(): Promise<void> {
    let end = (): void => {};
    const { ended } = (this.#next ??= { ended: new Promise((resolve) => (end = resolve)), end });
    this.#hurried = true;
    this.look();
    return ended;
  }

  get reachable(): boolean {
    const kinds = [...this.kinds.values()];
    return !this.#error && (kinds.length === 0 || kinds.some(({ reachable }) => reachable));
  }

  /** Of every kind, or only of this one. */
  parentIndexes(kind?: string): ParentIndex[] {
    return [...this.kinds].flatMap(([id, { byParent }]) =>
      id === (kind ?? id) ? [...byParent.values()] : [],
    );
  }

  resources(kind?: string): IndexedResource[] {
    return this.parentIndexes(kind).flatMap(({ resources }) => [...resources.values()]);
  }

  errors(): ConnectionError[] {
    const errors = this.#error ? [this.#error] : [...this.kinds.values()].flatMap((kind) => kind.errors);
    if (errors.length > 0 || performance.now() - (this.#silentSince ?? Infinity) < SLOW_MS) return errors;
    const message = `${this.#context.connection.provider.title} has not answered for over ${SLOW_MS / 1000} seconds.`;
    return [{ connection: this.id, code: 'provider-slow', message }];
  }

  indexOf({ summary }: Kind): KindIndex {
    const index = this.kinds.get(summary.id) ?? new KindIndex(summary, this.#context);
    this.kinds.set(summary.id, index);
    return index;
  }

  /** Stops refreshing, and takes its resources out of the listing. */
  close(): void {
    this.#stop.abort();
    for (const id of this.kinds.keys()) this.#forget(id);
  }

  #pause(): number {
    if (performance.now() - this.#lookedAt >= FAST_REFRESH_WINDOW_MS) return IDLE_MS;
    return this.#hurried ? BUSY_MS : WATCHED_MS;
  }

  async #refresh(): Promise<void> {
    this.#hurried = false;
    const awaited = this.#next;
    this.#next = undefined;
    const startedAt = new Date();
    this.#silentSince = performance.now();
    const identified = this.#identify();
    try {
      const kinds = await this.#context.connection.adapter.kinds();
      if (this.#stop.signal.aborted) return;
      this.#error = undefined;
      for (const id of this.kinds.keys())
        if (!kinds.some(({ summary }) => summary.id === id)) this.#forget(id);
      for (const kind of kinds) this.#watch(kind);
      await Promise.all(kinds.map((kind) => this.indexOf(kind).refresh(kind)));
    } catch (error) {
      this.#error = this.#context.describeError(error, {});
    }
    await identified;
    this.#silentSince = undefined;
    this.checkedAt = startedAt;
    if (this.reachable) this.refreshedAt = startedAt;
    this.#hurried ||= this.parentIndexes().some(({ counts }) => counts.has('deleting'));
    awaited?.end();
  }

  async #identify(): Promise<void> {
    const before = this.identifiers;
    this.identifiers = await this.#context.connection.adapter.identifiers?.();
    if (!isDeepStrictEqual(before, this.identifiers)) this.#context.onClustersChanged();
  }

  #watch(kind: Kind): void {
    const { id } = kind.summary;
    if (this.#watches.get(id)?.kind === kind) return;
    this.#watches.get(id)?.stop();
    const refresh = async (): Promise<void> => this.kinds.get(id)?.refresh(kind);
    this.#watches.set(id, { kind, stop: refreshOnChange(kind, refresh) });
  }

  #forget(id: string): void {
    this.#watches.get(id)?.stop();
    this.#watches.delete(id);
    this.kinds.get(id)?.clear();
    this.kinds.delete(id);
    this.#context.onClustersChanged();
  }
}
