import type { Address } from '#core/address.ts';
import { unlessMissing } from '#providers/kit/errors.ts';
import type { Stored } from '#providers/provider.ts';
import type { Logger } from '#server/base/log.ts';
import { redactResource } from '#server/base/redaction/resource.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import type { ConnectionIndex } from '#server/state/estate/connection-index.ts';
import type { Estate } from '#server/state/estate/estate.ts';
import type { Notifier, NotifierSources } from './notifier.ts';

const COMPARE_EVERY_MS = 15_000;

/** The row that says that a connection has been compared before. */
const BASELINE = '';

const isFailing = (stored: Stored | undefined): boolean => stored?.status.state === 'failing';

/** A controller that retries passes through `pending`, which is still the same failure. */
const hasRecovered = (stored: Stored | undefined): boolean => !stored || stored.status.state === 'ready';

const keyOf = ({ connection, kind, parent, id }: Address): string =>
  JSON.stringify({ connection, kind, parent, id });

/**
 * Tells of each resource that starts failing, once. The store holds which are known to fail, for all replicas and
 * across restarts. Where the index disagrees with it, a fresh read under a lock decides, since an index can lag.
 */
export class FailureWatcher {
  readonly #sources: NotifierSources & { estate: Estate };
  readonly #notifier: Notifier;
  readonly #log: Logger;
  readonly #stop = new AbortController();
  /** Seen to start failing by this process, so they are news even to a connection's first comparison. */
  readonly #onsets = new Set<string>();
  #isStale = true;

  constructor(sources: NotifierSources & { estate: Estate }, notifier: Notifier, log: Logger) {
    this.#sources = sources;
    this.#notifier = notifier;
    this.#log = log;
    const scheduler = new Scheduler(
      () => this.#compareAll().catch((error: unknown) => this.#report(error)),
      (endedAt) => (this.#isStale ? 0 : endedAt + COMPARE_EVERY_MS),
      this.#stop.signal,
    );
    const compareSoon = (): void => {
      this.#isStale = true;
      void scheduler.check();
    };
    sources.estate.onRefreshed(({ address, before, after }) => {
      if (!this.#isWanted() || before?.status.state === after?.status.state) return;
      if (isFailing(after)) this.#onsets.add(keyOf(address));
      else this.#onsets.delete(keyOf(address));
      compareSoon();
    });
    for (const { firstFill } of sources.estate.indexes) void firstFill.then(compareSoon);
    compareSoon();
  }

  close(): void {
    this.#stop.abort();
  }

  #isWanted(): boolean {
    return this.#notifier.receiversOf('resource.failing').length > 0;
  }

  async #compareAll(): Promise<void> {
    this.#isStale = false;
    if (!this.#isWanted()) return;
    const { estate, store } = this.#sources;
    for (const index of estate.indexes.filter(({ refreshedAt }) => refreshedAt)) {
      const known = await this.#knownAt(index.id);
      if (known.has(BASELINE) && this.#disagreements(index, known).length === 0) continue;
      // Not awaited: each connection waits only for its own provider.
      void store.locks
        .holdIfFree(`failing ${index.id}`, () => this.#compare(index))
        .catch((error: unknown) => this.#report(error));
    }
  }

  async #knownAt(connection: string): Promise<Set<string>> {
    const query = this.#sources.store.database.selectFrom('failing_resources').select('resource');
    const rows = await query.where('connection', '=', connection).execute();
    return new Set(rows.map(({ resource }) => resource));
  }

  #failingIn(index: ConnectionIndex): string[] {
    return index
      .parentIndexes()
      .filter(({ counts }) => counts.has('failing'))
      .flatMap(({ resources }) => [...resources.values()].filter(({ stored }) => isFailing(stored)))
      .map(({ address }) => keyOf(address));
  }

  #disagreements(index: ConnectionIndex, known: Set<string>): Address[] {
    const addressAt = (key: string): Address => JSON.parse(key) as Address;
    const recovered = [...known]
      .filter((key) => key !== BASELINE)
      .map(addressAt)
      .filter((address) => index.kinds.get(address.kind)?.reachable)
      .filter((address) => hasRecovered(this.#sources.estate.indexed(address)?.stored));
    return [
      ...this.#failingIn(index)
        .filter((key) => !known.has(key))
        .map(addressAt),
      ...recovered,
    ];
  }

  async #compare(index: ConnectionIndex): Promise<void> {
    const known = await this.#knownAt(index.id);
    if (!known.has(BASELINE)) {
      // What was failing before anyone asked to be told has not started to.
      const old = [...this.#failingIn(index).filter((key) => !this.#onsets.has(key)), BASELINE];
      for (const resource of old.filter((key) => !known.has(key))) {
        const row = { connection: index.id, resource };
        await this.#sources.store.database.insertInto('failing_resources').values(row).execute();
        known.add(resource);
      }
    }
    for (const address of this.#disagreements(index, known)) {
      if (this.#stop.signal.aborted) return;
      await this.#check(address, known.has(keyOf(address))).catch((error: unknown) =>
        this.#report(error, address),
      );
    }
  }

  async #check(address: Address, isKnown: boolean): Promise<void> {
    const { connections, estate, store } = this.#sources;
    const row = { connection: address.connection, resource: keyOf(address) };
    const stored = await unlessMissing(estate.read(address));
    if (isKnown && hasRecovered(stored)) {
      await store.database
        .deleteFrom('failing_resources')
        .where((eb) => eb.and(row))
        .execute();
    } else if (!isKnown && stored && isFailing(stored)) {
      const schema = await connections.schema(address);
      // Only the label: a provider's message can quote a secret that the gateway has never seen.
      const { status } = redactResource(schema, stored, 'sensitive', connections.get(address.connection));
      const resource = { ...address, name: stored.name, cluster: estate.clusters.of(address).cluster };
      const timestamp = new Date().toISOString();
      await store.database.transaction().execute(async (transaction) => {
        await transaction.insertInto('failing_resources').values(row).execute();
        const data = { resource, status: status.label };
        await this.#notifier.store({ type: 'resource.failing', timestamp, data }, transaction);
      });
      this.#notifier.wake();
    }
  }

  #report(error: unknown, about?: Address): void {
    if (!this.#stop.signal.aborted)
      this.#log
        .withError(error, about && this.#sources.estate.redactorAt(about))
        .warn('Failing resources could not be checked yet');
  }
}
