import type { EventType, Receiver } from '#server/base/config/notifications.ts';
import { secretsOf, type Config } from '#server/base/config/schema.ts';
import type { Logger } from '#server/base/log.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import type { Store } from '#server/base/store/store.ts';
import type { Database, NotificationRow } from '#server/base/store/tables.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { pageOf, type NotificationEvent } from './events.ts';
import { keyOf, Outbox } from './outbox.ts';
import { send, type SendFailure } from './send.ts';

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

/** The wait after each failed try. The try after the last of them is the final one. */
export const RETRY_WAITS_MS = [
  ...[1, 5, 30].map((count) => count * SECOND),
  ...[2, 10, 30].map((count) => count * MINUTE),
  ...[1, 3, 6, 12].map((count) => count * HOUR),
];
/** Also what becomes of the queue of a receiver that is no longer configured. */
export const KEPT_MS = 24 * HOUR;
/** How soon it finds what another replica has left. */
const POLL_MS = 5 * SECOND;

export interface NotifierSources {
  config: Config;
  store: Store;
  connections: Connections;
}

/** Stores events and delivers them. Each receiver has its own queue and lock, so it holds up only itself. */
export class Notifier {
  readonly #sources: NotifierSources;
  readonly #log: Logger;
  readonly #outbox: Outbox;
  readonly #stop = new AbortController();
  readonly #scheduler: Scheduler;
  readonly #deliveries = new Map<string, Promise<void>>();
  #dueAt = 0;

  constructor(sources: NotifierSources, log: Logger) {
    this.#sources = sources;
    this.#log = log;
    this.#outbox = new Outbox(sources.store.database);
    this.#scheduler = new Scheduler(
      () => this.#startDeliveries().catch((error: unknown) => this.#report(error)),
      (endedAt) => Math.min(this.#dueAt, endedAt + POLL_MS),
      this.#stop.signal,
    );
    this.wake();
  }

  receiversOf(type: EventType): Receiver[] {
    return this.#sources.config.notifications.filter(({ events }) => events.includes(type));
  }

  /** Resolves once the event is stored. It never rejects: whatever happened has happened all the same. */
  async publish(event: NotificationEvent): Promise<void> {
    try {
      if (await this.store(event, this.#sources.store.database)) this.wake();
    } catch (error) {
      this.#log
        .withError(error)
        .error({ event: holdsNoSecret(event.type) }, 'A notification could not be stored');
    }
  }

  /** For a caller with a transaction of its own, who calls `wake` after it. False if nobody wants the event. */
  async store(event: NotificationEvent, database: Database): Promise<boolean> {
    const { config, connections } = this.#sources;
    const receivers = this.receiversOf(event.type);
    if (receivers.length === 0) return false;
    const data = { ...event.data, url: config.publicUrl && pageOf(event.data, config.publicUrl) };
    // Events are made of redacted history and names. This catches a credential that someone pasted into a note.
    const redacted = redactCopies(data, [...secretsOf(config), ...connections.credentials()]);
    await new Outbox(database).add(holdsNoSecret({ ...event, data: redacted }), receivers);
    return true;
  }

  wake(): void {
    this.#dueAt = 0;
    void this.#scheduler.check();
  }

  /** A try that this cuts short is made again after the next start. */
  async close(): Promise<void> {
    this.#stop.abort();
    await this.#scheduler.check();
    await Promise.all(this.#deliveries.values());
  }

  async #startDeliveries(): Promise<void> {
    this.#dueAt = Infinity;
    const dueTimes = await this.#outbox.dueTimes();
    if (dueTimes.size === 0) return;
    const count = await this.#outbox.removeOlderThan(Date.now() - KEPT_MS);
    if (count > 0) this.#log.error({ count }, 'Notifications were dropped after a day undelivered');

    for (const [key, dueAt] of dueTimes) {
      if (!this.#receiverAt(key) || this.#deliveries.has(key)) continue;
      const waitMs = dueAt - Date.now();
      if (waitMs > 0) this.#dueAt = Math.min(this.#dueAt, performance.now() + waitMs);
      else this.#deliveries.set(key, this.#deliverIfFree(key));
    }
  }

  async #deliverIfFree(key: string): Promise<void> {
    let hasRun = false;
    await this.#sources.store.locks
      .holdIfFree(`notifications ${key}`, async () => {
        await this.#deliver(key);
        hasRun = true;
      })
      .catch((error: unknown) => this.#report(error));
    this.#deliveries.delete(key);
    // Otherwise another replica is at work, or the database is down: the next poll is soon enough.
    if (hasRun) this.wake();
  }

  async #deliver(key: string): Promise<void> {
    const { signal } = this.#stop;
    for (let row = await this.#outbox.next(key); row; row = await this.#outbox.next(key)) {
      const receiver = this.#receiverAt(key);
      if (!receiver || signal.aborted) return;
      const failure = await send(receiver, row.id, JSON.parse(row.event) as NotificationEvent, signal);
      if (!failure) await this.#outbox.remove(row);
      else if (!signal.aborted) await this.#failed(receiver, row, failure);
    }
  }

  async #failed(receiver: Receiver, row: NotificationRow, failure: SendFailure): Promise<void> {
    const wait = RETRY_WAITS_MS[row.attempts];
    const facts = holdsNoSecret({
      receiver: `notifications[${this.#sources.config.notifications.indexOf(receiver)}]`,
      id: row.id,
      attempt: row.attempts + 1,
      reason: failure.reason,
    });
    if (wait === undefined) {
      this.#log.error(facts, 'A notification was given up');
      await this.#outbox.remove(row);
    } else {
      this.#log.warn(facts, 'A notification was not delivered, and will be tried again');
      await this.#outbox.retryAt(row, Date.now() + wait);
    }
    if (failure.retryAfterMs)
      await this.#outbox.pauseUntil(row.receiver, Date.now() + Math.min(failure.retryAfterMs, HOUR));
  }

  /** Looked up for each try, since a reload can change or remove it. */
  #receiverAt(key: string): Receiver | undefined {
    return this.#sources.config.notifications.find((receiver) => keyOf(receiver) === key);
  }

  #report(error: unknown): void {
    if (!this.#stop.signal.aborted) this.#log.withError(error).warn('Notifications could not be sent yet');
  }
}
