import { groupBy } from '#core/machines/collections.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import { conclude } from '../conclude.ts';
import type { Announce } from '../events.ts';
import type { ChangeHead, Item } from '../record.ts';
import type { ChangeSources } from '../sources.ts';
import { arrivalOf, type ArrivalSources } from './arrival.ts';
import { failureOf, keyOf, markInGit } from './open.ts';

type FollowerSources = ArrivalSources & Pick<ChangeSources, 'git' | 'log'>;

/** One call for each open request: 60 an hour, of the 5,000 that GitHub allows. */
const UNWATCHED_MS = 60_000;
/** While somebody has the change's page open. */
const WATCHED_MS = 4000;
const MAX_WAIT_MS = 5000;
const MOST_AT_ONCE = 1000;

/** Some items may be in Git while others wait for a person. */
const FOLLOWED: ChangeHead['state'][] = ['in-git', 'stopped', 'proposed', 'ready'];

const isInGit = ({ status }: Item): boolean => status === 'in-git';

/** Follows pull requests until they are closed, or merged and live. */
export class Follower {
  readonly #sources: FollowerSources;
  readonly #announce: Announce;
  readonly #stop = new AbortController();
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #lately = new Set<string>();
  readonly #everything: Scheduler;

  constructor(sources: FollowerSources, announce: Announce) {
    this.#sources = sources;
    this.#announce = announce;
    const task = (): Promise<void> => this.#tracked('', () => this.#followAll());
    this.#everything = new Scheduler(task, (endedAt) => endedAt + UNWATCHED_MS, this.#stop.signal);
  }

  start(): void {
    void this.#everything.run();
    // What looks like a change made elsewhere may be one of ours, arriving.
    this.#sources.history.onOutcome(async ({ actor, resource }) => {
      if (actor !== null || this.#sources.git.hosts.all.length === 0) return;
      void this.#tracked(`connection ${resource.connection}`, () => this.#followAll(resource.connection));
    });
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#underWay.values());
  }

  /** Asks the host now. It never rejects: what goes wrong becomes the items' reason. */
  follow(head: ChangeHead): Promise<void> {
    if (!head.branches || !FOLLOWED.includes(head.state)) return Promise.resolve();
    return this.#tracked(head.id, () =>
      this.#sources.locks.holdIfFree(`follow ${head.id}`, () => this.#look(head)),
    );
  }

  /** The same, for a reader who would rather see the last known state than wait long. */
  followBriefly(head: ChangeHead): Promise<void> {
    return waitAtMost(MAX_WAIT_MS, this.follow(head));
  }

  /** The same in the background, and not more often than a page needs. */
  followSoon(head: ChangeHead): void {
    if (!head.branches || this.#lately.has(head.id)) return;
    this.#lately.add(head.id);
    setTimeout(() => this.#lately.delete(head.id), WATCHED_MS).unref();
    void this.follow(head);
  }

  #tracked(key: string, work: () => Promise<void>): Promise<void> {
    if (this.#stop.signal.aborted) return Promise.resolve();
    const running =
      this.#underWay.get(key) ??
      work()
        .catch((error: unknown) =>
          this.#sources.log.withError(error).warn('A pull request could not be followed'),
        )
        .finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, running);
    return running;
  }

  async #followAll(connection?: string): Promise<void> {
    const { store } = this.#sources;
    for (const head of await store.heads({ states: FOLLOWED, limit: MOST_AT_ONCE })) {
      if (!store.isInForce(head)) continue;
      if (connection === undefined) await this.follow(head);
      else if (head.connections.includes(connection)) this.followSoon(head);
    }
  }

  async #look(known: ChangeHead): Promise<void> {
    const { store } = this.#sources;
    const { items } = await store.withItems(known);
    const found = new Map<number, Item>();
    for (const group of groupBy(items.filter(isInGit), ({ branch }) => branch && keyOf(branch)).values()) {
      const copies = structuredClone(group);
      await this.#lookAt(known, copies).catch((error: unknown) => {
        const reason = `It could not be followed just now. ${failureOf(this.#sources, error).message}`;
        for (const item of copies.filter(isInGit)) item.reason = reason;
      });
      for (const item of copies) found.set(item.position, item);
    }
    if (items.every((item) => JSON.stringify(found.get(item.position) ?? item) === JSON.stringify(item)))
      return;

    let stateBefore = known.state;
    const record = await store.update(known, (stored) => {
      stateBefore = stored.head.state;
      for (const item of stored.items.filter(isInGit)) Object.assign(item, found.get(item.position));
      if (stored.head.state === 'in-git') conclude(stored);
    });
    const { state } = record.head;
    if (state !== stateBefore) await this.#announce(state === 'applied' ? 'applied' : 'stopped', record);
  }

  /** Brings the items of one request up to date. */
  async #lookAt(head: ChangeHead, items: [Item, ...Item[]]): Promise<void> {
    const [{ branch, pullRequest }] = items;
    if (!branch || !pullRequest) return;
    const repository = this.#sources.git.hosts.repository(branch.host, branch.repository);
    const request =
      pullRequest.state === 'merged' ? pullRequest : await repository.remote.request(pullRequest.number);
    for (const item of items) markInGit(item, repository, request);
    if (request.state === 'open') return;
    const reason = `Pull request #${request.number} in ${repository.name} was closed without being merged.`;
    for (const item of items) {
      if (request.state === 'closed')
        Object.assign(item, { status: 'failed', reason, branch: undefined, openedAt: undefined });
      else Object.assign(item, await arrivalOf(this.#sources, head, item));
    }
  }
}
