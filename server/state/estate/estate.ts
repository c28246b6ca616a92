import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { addressPath, type Address, type Place } from '#core/address.ts';
import type { Operation } from '#core/api/kinds.ts';
import type { Owner } from '#core/api/resources.ts';
import { isFailure } from '#providers/kit/errors.ts';
import type { Stored } from '#providers/provider.ts';
import { oneAtATime } from '#server/base/in-slices.ts';
import type { Logger } from '#server/base/log.ts';
import { Redactor } from '#server/base/redaction/redactor.ts';
import { Clusters } from '../clusters/clusters.ts';
import { clustersOfConnection } from './clusters-of-connection.ts';
import type { Connections } from '../connections/connections.ts';
import { ConnectionIndex } from './connection-index.ts';
import type { IndexedResource } from './indexed-resource.ts';
import { Listing } from './listing.ts';
import { AnswerCache } from './answer-cache.ts';
import { SharedCalls } from './shared-calls.ts';
import { Interner } from './interner.ts';
import { logicalNow, type Refreshed, type ParentIndex } from './parent-index.ts';

/** For this long after start-up a list waits for the first fill, so that it is not needlessly empty. */
const FIRST_FILL_MAX_WAIT_MS = 3000;
/** So many resources are soon taken in, even at one for each turn of the event loop. */
const SMALL_ESTATE = 1000;

/** The index of every connection's resources, which lists, counts and searches are answered from. */
export class Estate {
  readonly listing = new Listing();
  readonly shared = new SharedCalls();
  /** A few for each set of scopes. */
  readonly answers = new AnswerCache(200);
  /** Lists in an order that the listing does not keep. Each may be as long as the estate. */
  readonly sortedLists = new AnswerCache(16);
  readonly clusters: Clusters;
  /** By address: what Git has shown of who owns a resource, beyond what its provider says. */
  readonly owners = new Map<string, Owner>();
  readonly #connections: Connections;
  readonly #log: Logger;
  readonly #interner = new Interner();
  readonly #intake = oneAtATime();
  readonly #indexes = new Map<string, ConnectionIndex>();
  readonly #listeners: ((refreshed: Refreshed) => void)[] = [];
  readonly #startUpWait = this.#waitForProviders();

  constructor(connections: Connections, log: Logger) {
    this.#connections = connections;
    this.#log = log;
    this.clusters = new Clusters(connections, () =>
      connections.all.map((connection) => clustersOfConnection(connection, this.#indexes.get(connection.id))),
    );
    for (const { id } of connections.all) this.#indexOf(id);
  }

  /** Unlike `look`, it does not speed up their refreshes. */
  get indexes(): ConnectionIndex[] {
    return [...this.#indexes.values()];
  }

  /** Says that someone is looking at these connections, which keeps them fresh. */
  async look(ids: string[]): Promise<ConnectionIndex[]> {
    const indexes = ids.map((id) => this.#indexOf(id));
    for (const index of indexes) index.look();
    const filling = indexes.filter(({ checkedAt }) => !checkedAt).map(({ firstFill }) => firstFill);
    if (filling.length > 0) await Promise.race([Promise.all(filling), this.#startUpWait]);
    return indexes;
  }

  /** Calls `listener` for each difference that a read finds once the index is filled. A save is not one. */
  onRefreshed(listener: (refreshed: Refreshed) => void): void {
    this.#listeners.push(listener);
  }

  indexed(address: Address): IndexedResource | undefined {
    return this.#knownIndexAt(address)?.resources.get(address.id);
  }

  /** It knows the hidden values of the indexed resource, which an error about that resource may quote. */
  redactorAt(address: Address): Redactor {
    const redactor = new Redactor(() => this.#connections.credentials());
    const known = this.indexed(address);
    if (known) redactor.learnStored(known.shared.schema, known.stored.document);
    return redactor;
  }

  resourcesAt(place: Place): IndexedResource[] {
    return [...(this.#knownIndexAt(place)?.resources.values() ?? [])];
  }

  list(place: Place): Stored[] {
    return this.resourcesAt(place).map(({ stored }) => stored);
  }

  parentName({ connection, kind, parent }: Place): string {
    return this.#indexOf(connection).kinds.get(kind)?.parentName(parent) ?? parent;
  }

  /** Reads a resource afresh, and brings the index up to date with it. */
  read(address: Address): Promise<Stored> {
    return this.shared.ask(addressPath(address), 'read', async () => {
      const kind = await this.#connections.kind(address);
      const askedAt = logicalNow();
      try {
        const stored = await kind.read(address.parent, address.id);
        this.#knownIndexAt(address)?.read(stored.id, stored, askedAt);
        return stored;
      } catch (error) {
        if (isFailure(error, 'not-found')) this.#knownIndexAt(address)?.read(address.id, undefined, askedAt);
        throw error;
      }
    });
  }

  /** Shows a save at once. No refresh that began earlier can undo it. */
  async put(place: Place, stored: Stored): Promise<void> {
    const { connection, kind, parent } = place;
    try {
      this.#saved({ connection, kind, parent, id: stored.id }, stored, await this.#parentIndex(place));
    } catch (error) {
      // The save itself has landed, and the next refresh will show it.
      this.#log.withError(error).warn('A save could not be added to the index');
    }
  }

  remove(address: Address): void {
    this.#saved(address, undefined, this.#knownIndexAt(address));
  }

  noteOperations(address: Address, operations: Operation[]): void {
    const indexed = this.indexed(address);
    if (indexed) this.#indexOf(address.connection).operations.note(indexed, operations);
  }

  /** Forgets all that is known of a connection, announcing none of it as a change. If it is still there, it is read anew. */
  restart(id: string): void {
    this.#indexes.get(id)?.close();
    this.#indexes.delete(id);
    this.clusters.forget();
    if (this.#connections.has(id)) this.#indexOf(id);
  }

  /** The same, and waits a little for the first fill. */
  async reload(id: string): Promise<void> {
    this.restart(id);
    await Promise.race([this.#indexOf(id).firstFill, this.#waitForProviders()]);
  }

  close(): void {
    for (const index of this.#indexes.values()) index.close();
  }

  /** The limit is for slow providers. On a busy machine, a small estate that has arrived may still be being taken in. */
  async #waitForProviders(): Promise<void> {
    await sleep(FIRST_FILL_MAX_WAIT_MS, undefined, { ref: false });
    const isFilling = (): boolean => this.indexes.some(({ checkedAt }) => !checkedAt);
    for (let turn = 0; turn < SMALL_ESTATE && this.listing.revision < SMALL_ESTATE && isFilling(); turn++)
      await nextTurn();
  }

  #saved(address: Address, stored: Stored | undefined, parentIndex: ParentIndex | undefined): void {
    parentIndex?.saved(address.id, stored);
    this.shared.forget(addressPath(address));
    this.#indexOf(address.connection).hurry();
  }

  #knownIndexAt({ connection, kind, parent }: Place): ParentIndex | undefined {
    return this.#indexOf(connection).kinds.get(kind)?.byParent.get(parent);
  }

  async #parentIndex(place: Place): Promise<ParentIndex> {
    const known = this.#knownIndexAt(place);
    if (known) return known;
    const kind = await this.#connections.kind(place);
    const { schema } = await kind.describe();
    return this.#indexOf(place.connection).indexOf(kind).parentIndex(place.parent, schema);
  }

  #indexOf(id: string): ConnectionIndex {
    const known = this.#indexes.get(id);
    if (known) return known;
    const onRefreshed = (refreshed: Refreshed): void =>
      this.#listeners.forEach((listener) => listener(refreshed));
    const index = new ConnectionIndex(
      this.#connections.get(id),
      {
        listing: this.listing,
        interner: this.#interner,
        intake: this.#intake,
        onRefreshed,
        onClustersChanged: () => this.clusters.forget(),
      },
      this.#log,
    );
    this.#indexes.set(id, index);
    return index;
  }
}
