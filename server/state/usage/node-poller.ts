import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { hiddenTexts, redactText } from '#core/redaction/documents.ts';
import type { Kind, NodeSource } from '#providers/provider.ts';
import { groupInSlices, inSlices, mapInSlices } from '#server/base/in-slices.ts';
import { secretsIn } from '#server/base/redaction/resource.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import type { OpenConnection } from '../connections/connections.ts';
import type { IndexedResource } from '../estate/indexed-resource.ts';
import { BUSY_MS, INTEREST_MS, LONG_AGO } from '../estate/pace.ts';
import { readLocatedNodes, type LocatedNodes } from './read-nodes.ts';

/** How long a reading is kept, by what it costs to repeat. */
const FRESH_MS: Record<NodeSource, number> = {
  watch: BUSY_MS,
  'cluster-list': 2 * 60_000,
  'own-list': 10 * 60_000,
};
const RETRY_MS = 60_000;
const FORGET_MS = 10 * 60_000;
/** While a provider asks us to wait, a reading still counts until it is this much overdue. */
const MOST_OVERDUE_MS = 10 * 60_000;
const LONGEST_PAUSE_MS = 10 * 60_000;
const MOST_EMPTY_READINGS = 5000;
const CALLS_AT_ONCE = 2;
/** In every `BUSY_MS`. */
const MOST_CALLS = 40;

export interface NodeReading extends LocatedNodes {
  /** Absent when the connection could not say what kinds it has. */
  kind?: Kind;
}

interface PolledResource {
  indexed: IndexedResource;
  /** Absent until the first read ends. A later read leaves the last one in place meanwhile. */
  reading?: NodeReading;
  /** `LONG_AGO` when the resource has changed since. */
  readAt: number;
  askedAt: number;
}

const sourceOf = (kind: Kind | undefined): NodeSource => kind?.nodeSource?.() ?? 'own-list';

function staleAt({ reading, readAt }: PolledResource): number {
  if (!reading) return LONG_AGO;
  return readAt + (reading.unavailable === undefined ? FRESH_MS[sourceOf(reading.kind)] : RETRY_MS);
}

/** The nodes of one connection's resources, read at a pace that its provider can bear, for as long as anyone asks. */
export class NodePoller {
  readonly connection: OpenConnection;
  readonly #subjects = new Map<string, PolledResource>();
  /** Each list of resources that was asked about, so that asking again need not go through it. */
  readonly #interests = new WeakMap<IndexedResource[], { subjects: PolledResource[]; askedAt: number }>();
  /** When such lists were asked about again. The next round passes that on to their subjects. */
  readonly #renewals = new Map<PolledResource[], number>();
  /** Resources without nodes have few distinct readings, and each is priced once. */
  readonly #emptyReadings = new Map<string, NodeReading>();
  readonly #onChange: () => void;
  readonly #stop = new AbortController();
  readonly #scheduler = new Scheduler(
    () => this.#readStalest(),
    (endedAt) => this.#dueAt(endedAt),
    this.#stop.signal,
  );
  #askedAt = -Infinity;
  #pausedUntil = -Infinity;
  #hasNewcomers = false;
  #allowance = { calls: MOST_CALLS, since: -Infinity };

  /** `onChange` is called when a reading differs from the one before. */
  constructor(connection: OpenConnection, onChange: () => void) {
    this.connection = connection;
    this.#onChange = onChange;
  }

  /** Keeps these resources' nodes fresh for a while. True when some were not being kept fresh until now. */
  async want(resources: IndexedResource[]): Promise<boolean> {
    const now = (this.#askedAt = performance.now());
    const known = this.#interests.get(resources);
    if (known && now - known.askedAt < INTEREST_MS) {
      this.#renewals.set(known.subjects, (known.askedAt = now));
      return false;
    }
    let hasNewcomers = false;
    const subjects: PolledResource[] = [];
    await inSlices(resources, (indexed) => {
      const kept = this.#current(indexed, now);
      const subject = kept ?? { indexed, reading: undefined, readAt: LONG_AGO, askedAt: -Infinity };
      if (!kept) this.#subjects.set(indexed.key, subject);
      if (staleAt(subject) <= now && now - subject.askedAt >= INTEREST_MS) hasNewcomers = true;
      if (subject.indexed.stored !== indexed.stored) subject.readAt = LONG_AGO;
      // In place, since a read may be under way.
      subject.indexed = indexed;
      subject.askedAt = Math.max(subject.askedAt, now);
      subjects.push(subject);
    });
    this.#interests.set(resources, { subjects, askedAt: now });
    this.#hasNewcomers ||= hasNewcomers;
    return hasNewcomers;
  }

  /** Reads what is due. Resolves when no read is under way. */
  async poll(): Promise<void> {
    await this.#scheduler.check();
    // A round that was under way knew nothing of the latest resources.
    if (this.#hasNewcomers) await this.#scheduler.check();
  }

  /** Some of a list that was just wanted have never been read. */
  lacksSomeOf(resources: IndexedResource[]): boolean {
    return this.#interests.get(resources)?.subjects.some(({ reading }) => !reading) ?? false;
  }

  reading(indexed: IndexedResource): NodeReading | undefined {
    return this.#current(indexed)?.reading;
  }

  close(): void {
    this.#stop.abort();
  }

  #current({ key }: IndexedResource, now = performance.now()): PolledResource | undefined {
    const subject = this.#subjects.get(key);
    return subject && now - subject.askedAt < FORGET_MS ? subject : undefined;
  }

  #dueAt(endedAt: number): number | undefined {
    if (performance.now() - this.#askedAt >= INTEREST_MS) return undefined;
    return this.#hasNewcomers && this.#allowance.calls > 0 ? endedAt : endedAt + BUSY_MS;
  }

  async #readStalest(): Promise<void> {
    const now = performance.now();
    this.#hasNewcomers = false;
    for (const [subjects, askedAt] of this.#renewals)
      for (const subject of subjects) subject.askedAt = Math.max(subject.askedAt, askedAt);
    this.#renewals.clear();
    if (now - this.#allowance.since >= BUSY_MS) this.#allowance = { calls: MOST_CALLS, since: now };
    if (now < this.#pausedUntil) return;
    const due: PolledResource[] = [];
    await inSlices(this.#subjects.values(), (subject) => {
      if (now - subject.askedAt >= FORGET_MS) this.#subjects.delete(subject.indexed.key);
      else if (now - subject.askedAt < INTEREST_MS && staleAt(subject) <= now) due.push(subject);
    });
    if (due.length === 0) return;

    const all = await this.connection.adapter.kinds().catch(() => []);
    const kinds = new Map(all.map((kind) => [kind.summary.id, kind]));
    const kindOf = ({ indexed }: PolledResource): Kind | undefined => kinds.get(indexed.address.kind);
    const clusterKinds = new Set(Object.values(this.connection.provider.parentKinds ?? {}));
    // Resources whose nodes come from one provider call are read together, so that the call is made once.
    const calls = await groupInSlices(due, (subject) => {
      const kind = kindOf(subject);
      if (!kind?.nodes) return undefined;
      if (sourceOf(kind) === 'own-list') return subject;
      const { id, parent } = subject.indexed.address;
      return clusterKinds.has(kind.summary.id) ? id : parent;
    });
    const waiting = await mapInSlices(calls.values(), (subjects) => ({
      subjects,
      since: subjects.reduce((first, each) => Math.min(first, staleAt(each)), now),
    }));
    const allowed = waiting.sort((a, b) => a.since - b.since).slice(0, this.#allowance.calls);
    this.#allowance.calls -= allowed.length;
    await pLimit(CALLS_AT_ONCE).map(allowed, async ({ subjects }) => {
      if (performance.now() < this.#pausedUntil) return;
      const reads: Promise<void>[] = [];
      await inSlices(subjects, (subject) => reads.push(this.#read(subject, kindOf(subject))));
      await Promise.all(reads);
    });
  }

  #sharedEmpty(reading: NodeReading): NodeReading {
    const { kind, region, vcpuLimit, nodeLimit } = reading;
    const key = JSON.stringify([kind?.summary.id, region, vcpuLimit, nodeLimit]);
    const known = this.#emptyReadings.get(key);
    if (known && known.kind === kind) return known;
    if (this.#emptyReadings.size >= MOST_EMPTY_READINGS) this.#emptyReadings.clear();
    this.#emptyReadings.set(key, reading);
    return reading;
  }

  async #read(subject: PolledResource, kind: Kind | undefined): Promise<void> {
    if (this.#stop.signal.aborted) return;
    const { stored, shared } = subject.indexed;
    const failed = { items: [], unavailable: kind ? 'The read failed.' : 'The connection cannot be read.' };
    const nodes: LocatedNodes = kind ? await readLocatedNodes(kind, stored).catch(() => failed) : failed;
    if (nodes.retryAfterSeconds !== undefined) {
      this.#pausedUntil = Math.max(
        this.#pausedUntil,
        performance.now() + Math.min(nodes.retryAfterSeconds * 1000, LONGEST_PAUSE_MS),
      );
      // Being told to wait says nothing against the last reading. It stays due, so it is first in line afterwards.
      const wasRead = subject.reading !== undefined && subject.reading.unavailable === undefined;
      if (wasRead && performance.now() - staleAt(subject) < MOST_OVERDUE_MS) return;
    }
    const unavailable =
      nodes.unavailable &&
      redactText(nodes.unavailable, [
        ...hiddenTexts(shared.schema, stored.document, 'sensitive'),
        ...secretsIn(this.connection),
      ]);
    const { items, region, vcpuLimit, nodeLimit } = nodes;
    const reading = { items, region, vcpuLimit, nodeLimit, unavailable, kind };
    if (!isDeepStrictEqual(subject.reading, reading)) {
      subject.reading =
        items.length === 0 && unavailable === undefined ? this.#sharedEmpty(reading) : reading;
      this.#onChange();
    }
    subject.readAt = subject.indexed.stored === stored ? performance.now() : LONG_AGO;
  }
}
