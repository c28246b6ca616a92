import { Scheduler } from '#server/base/scheduler.ts';
import { daysAgo, PRUNE_EVERY_MS } from '#server/base/store/retention.ts';
import type { ChangeHead } from './record.ts';
import type { ChangeSources } from './sources.ts';

type RunnerSources = Pick<ChangeSources, 'config' | 'locks' | 'log' | 'store'>;
/** Takes a change as far as it can go now. */
type Pass = (head: ChangeHead, signal: AbortSignal) => Promise<void>;

/** How soon a replica takes up the change of one that has died. */
const LOOK_EVERY_MS = 2000;
const MOST_AT_ONCE = 1000;

const lockOf = ({ id }: ChangeHead): string => `change ${id}`;

/** Carries on every change that is being applied, each on one replica at a time, and drops old ones. */
export class Runner {
  readonly #sources: RunnerSources;
  readonly #pass: Pass;
  readonly #stop = new AbortController();
  readonly #underWay = new Set<Promise<void>>();

  constructor(sources: RunnerSources, pass: Pass) {
    this.#sources = sources;
    this.#pass = pass;
  }

  start(): void {
    const { store, config } = this.#sources;
    this.#repeat(LOOK_EVERY_MS, async () => {
      for (const head of await store.heads({ states: ['applying'], limit: MOST_AT_ONCE })) this.carryOn(head);
    });
    this.#repeat(PRUNE_EVERY_MS, () => store.forgetBefore(daysAgo(config.history.retentionDays)));
  }

  carryOn(head: ChangeHead): void {
    const { locks, store } = this.#sources;
    if (this.#stop.signal.aborted || !store.isInForce(head)) return;
    void this.#track(locks.holdIfFree(lockOf(head), () => this.#pass(head, this.#stop.signal)));
  }

  whenIdle(head: ChangeHead): Promise<void> {
    return this.#sources.locks.hold(lockOf(head), async () => {});
  }

  /** Waits for the items that are being written. The next start carries on from there. */
  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#underWay);
  }

  #repeat(pauseMs: number, task: () => Promise<void>): void {
    void new Scheduler(
      () => this.#track(task()),
      (endedAt) => endedAt + pauseMs,
      this.#stop.signal,
    ).run();
  }

  #track(work: Promise<void>): Promise<void> {
    const tracked = work
      .catch((error: unknown) =>
        this.#sources.log.withError(error).warn('Work on changes was cut off, and will be taken up again'),
      )
      .finally(() => this.#underWay.delete(tracked));
    this.#underWay.add(tracked);
    return tracked;
  }
}
