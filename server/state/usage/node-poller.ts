import pLimit from 'p-limit';
import { groupBy } from '#core/machines/collections.ts';
import { hiddenTexts, redactText } from '#core/redaction/documents.ts';
import type { Kind, NodeSource } from '#providers/provider.ts';
import { secretsIn } from '#server/base/redaction/resource.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import type { OpenConnection } from '../connections/connections.ts';
import type { IndexedResource } from '../estate/indexed-resource.ts';
import { BUSY_MS, INTEREST_MS } from '../estate/pace.ts';
import { readLocatedNodes, type LocatedNodes } from './read-nodes.ts';

/** How long a reading is kept, by what it costs to repeat. */
const FRESH_MS: Record<NodeSource, number> = {
  watch: BUSY_MS,
  'cluster-list': 2 * 60_000,
  'own-list': 10 * 60_000,
};
const RETRY_MS = 60_000;
const FORGET_MS = 10 * 60_000;
const CALLS_AT_ONCE = 2;
/** In every `BUSY_MS`. */
const MOST_CALLS = 40;

export interface Reading extends LocatedNodes {
  /** Absent when the connection could not say what kinds it has. */
  kind?: Kind;
}

interface Subject {
  indexed: IndexedResource;
  /** Absent until the first read ends. A later read leaves the last one in place meanwhile. */
  reading?: Reading;
  /** Zero when the resource has changed since. */
  readAt: number;
  askedAt: number;
}

const sourceOf = (kind: Kind | undefined): NodeSource => kind?.nodeSource?.() ?? 'own-list';

function staleAt({ reading, readAt }: Subject): number {
  if (!reading) return 0;
  return readAt + (reading.unavailable === undefined ? FRESH_MS[sourceOf(reading.kind)] : RETRY_MS);
}

/** The nodes of one connection's resources, read at a pace that its provider can bear, for as long as anyone asks. */
export class NodePoller {
  readonly connection: OpenConnection;
  readonly #subjects = new Map<string, Subject>();
  readonly #stop = new AbortController();
  readonly #scheduler = new Scheduler(
    () => this.#readStalest(),
    (endedAt) => this.#dueAt(endedAt),
    this.#stop.signal,
  );
  #askedAt = -Infinity;
  #hasNewcomers = false;
  #allowance = { calls: MOST_CALLS, since: -Infinity };

  constructor(connection: OpenConnection) {
    this.connection = connection;
  }

  /** Keeps these resources' nodes fresh for a while. True when some were not being kept fresh until now. */
  want(resources: IndexedResource[]): boolean {
    const now = (this.#askedAt = Date.now());
    let hasNewcomers = false;
    for (const indexed of resources) {
      const subject = this.#current(indexed) ?? { indexed, readAt: 0, askedAt: -Infinity };
      if (staleAt(subject) <= now && now - subject.askedAt >= INTEREST_MS) hasNewcomers = true;
      if (subject.indexed.stored !== indexed.stored) subject.readAt = 0;
      // In place, since a read may be under way.
      this.#subjects.set(indexed.key, Object.assign(subject, { indexed, askedAt: now }));
    }
    this.#hasNewcomers ||= hasNewcomers;
    return hasNewcomers;
  }

  /** Reads what is due. Resolves when no read is under way. */
  async poll(): Promise<void> {
    await this.#scheduler.check();
    // A round that was under way knew nothing of the latest resources.
    if (this.#hasNewcomers) await this.#scheduler.check();
  }

  reading(indexed: IndexedResource): Reading | undefined {
    return this.#current(indexed)?.reading;
  }

  close(): void {
    this.#stop.abort();
  }

  #current({ key }: IndexedResource): Subject | undefined {
    const subject = this.#subjects.get(key);
    return subject && Date.now() - subject.askedAt < FORGET_MS ? subject : undefined;
  }

  #dueAt(endedAt: number): number | undefined {
    if (Date.now() - this.#askedAt >= INTEREST_MS) return undefined;
    return this.#hasNewcomers && this.#allowance.calls > 0 ? endedAt : endedAt + BUSY_MS;
  }

  async #readStalest(): Promise<void> {
    const now = Date.now();
    this.#hasNewcomers = false;
    if (now - this.#allowance.since >= BUSY_MS) this.#allowance = { calls: MOST_CALLS, since: now };
    for (const [key, { askedAt }] of this.#subjects)
      if (now - askedAt >= FORGET_MS) this.#subjects.delete(key);
    const due = [...this.#subjects.values()]
      .filter((subject) => staleAt(subject) <= now && now - subject.askedAt < INTEREST_MS)
      .toSorted((a, b) => staleAt(a) - staleAt(b));
    if (due.length === 0) return;

    const kinds = await this.connection.adapter.kinds().catch(() => []);
    const kindOf = ({ indexed }: Subject): Kind | undefined =>
      kinds.find(({ summary }) => summary.id === indexed.address.kind);
    // Resources that one call serves are read together, so that they do share it.
    const calls = groupBy(due, (subject) => {
      const kind = kindOf(subject);
      if (!kind?.nodes) return undefined;
      return sourceOf(kind) === 'own-list' ? subject : subject.indexed.address.parent;
    });
    const allowed = [...calls.values()].slice(0, this.#allowance.calls);
    this.#allowance.calls -= allowed.length;
    await pLimit(CALLS_AT_ONCE).map(allowed, (subjects) =>
      Promise.all(subjects.map((subject) => this.#read(subject, kindOf(subject)))),
    );
  }

  async #read(subject: Subject, kind: Kind | undefined): Promise<void> {
    if (this.#stop.signal.aborted) return;
    const { stored, shared } = subject.indexed;
    const failed = { items: [], unavailable: kind ? 'The read failed.' : 'The connection cannot be read.' };
    const nodes: LocatedNodes = kind ? await readLocatedNodes(kind, stored).catch(() => failed) : failed;
    const unavailable =
      nodes.unavailable &&
      redactText(nodes.unavailable, [
        ...hiddenTexts(shared.schema, stored.document, 'sensitive'),
        ...secretsIn(this.connection),
      ]);
    subject.reading = { ...nodes, unavailable, kind };
    subject.readAt = subject.indexed.stored === stored ? Date.now() : 0;
  }
}
