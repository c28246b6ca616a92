import pLimit from 'p-limit';
import type { Logger } from 'pino';
import type { ConnectionError } from '#core/api/resources.ts';
import type { Kind } from '#providers/provider.ts';
import { secretsIn, type OpenConnection } from '../connections/connections.ts';
import { problemOf } from '../http/problem.ts';
import { KindIndex, type KindContext } from './kind-index.ts';
import { OperationTracker } from './operations.ts';
import { Schedule } from './schedule.ts';
import type { ShelfContext } from './shelf.ts';
import { refreshOnChange } from './watch.ts';

export const CALLS_IN_FLIGHT = 8;
/** A provider that is silent for this long is marked, well before its calls time out. */
export const SLOW_MS = 10_000;

/** Keeps one connection's resources fresh. It shares no queue with another, so a stuck provider stalls only itself. */
export class ConnectionIndex {
  readonly id: string;
  readonly kinds = new Map<string, KindIndex>();
  readonly schedule: Schedule;
  readonly operations: OperationTracker;
  readonly firstFill: Promise<void>;
  /** When the last refresh began, whatever came of it. Undefined until the first has ended. */
  checkedAt: Date | undefined;
  /** When the last refresh that read anything began. */
  refreshedAt: Date | undefined;
  readonly #context: KindContext;
  readonly #stop = new AbortController();
  readonly #watches = new Map<string, { kind: Kind; stop: () => void }>();
  #error: ConnectionError | undefined;
  /** During a refresh: when it began, or when a call last ended. */
  #silentSince: number | undefined;

  constructor(connection: OpenConnection, context: Omit<ShelfContext, 'connection'>, log: Logger) {
    this.id = connection.id;
    const limit = pLimit(CALLS_IN_FLIGHT);
    this.#context = {
      ...context,
      connection,
      limit: (call) => limit(call).finally(() => (this.#silentSince &&= Date.now())),
      signal: this.#stop.signal,
      describeError: (error, where) => {
        const { code, detail: message, status } = problemOf(error, secretsIn(connection));
        const described = { connection: this.id, ...where, code, message };
        const isNews = !this.errors().some((known) => known.message === message);
        if (isNews) log.warn({ ...described, err: status === 500 ? error : undefined }, 'A refresh failed');
        return described;
      },
    };
    this.operations = new OperationTracker(connection, this.kinds, this.#stop.signal);
    this.schedule = new Schedule(() => this.#refresh(), this.#stop.signal);
    this.firstFill = this.schedule.run();
  }

  get reachable(): boolean {
    const kinds = [...this.kinds.values()];
    return !this.#error && (kinds.length === 0 || kinds.some(({ reachable }) => reachable));
  }

  errors(): ConnectionError[] {
    const errors = this.#error ? [this.#error] : [...this.kinds.values()].flatMap((kind) => kind.errors);
    if (errors.length > 0 || Date.now() - (this.#silentSince ?? Infinity) < SLOW_MS) return errors;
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

  async #refresh(): Promise<void> {
    const startedAt = new Date();
    this.#silentSince = startedAt.getTime();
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
    this.#silentSince = undefined;
    this.checkedAt = startedAt;
    if (this.reachable) this.refreshedAt = startedAt;
    if (this.#isChanging()) this.schedule.hurry();
  }

  #isChanging(): boolean {
    const shelves = [...this.kinds.values()].flatMap((kind) => [...kind.shelves.values()]);
    return shelves.some(({ entries }) =>
      [...entries.values()].some(({ stored }) => stored.status.state === 'deleting'),
    );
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
  }
}
