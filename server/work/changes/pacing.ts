import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { queuesOf } from '#server/base/queues.ts';

/** For all changes together. */
const AT_ONCE_PER_CONNECTION = 4;
const AT_ONCE_PER_CALL = 16;

/** How the caller follows long work, and gives it up. */
export interface ProgressOptions {
  onProgress?: (progress: { done: number; total: number }) => void;
  signal?: AbortSignal;
}

/** Spreads work on many items, so that it floods no provider and holds up no other caller. */
export class Pacer {
  readonly #queueOf = queuesOf(AT_ONCE_PER_CONNECTION);
  /** One item starts in each turn of the event loop. */
  readonly #oneEachTurn = pLimit(1);

  /** Each call puts only a few items in a connection's queue, so a small change never waits for a large one. */
  async map<Each extends { address: { connection: string } }, Result>(
    all: Each[],
    work: (each: Each, index: number) => Promise<Result>,
    { onProgress, signal }: ProgressOptions = {},
  ): Promise<Result[]> {
    const ownQueueOf = queuesOf(AT_ONCE_PER_CONNECTION);
    const overall = pLimit(AT_ONCE_PER_CALL);
    const failure = new AbortController();
    let done = 0;
    const run = async (each: Each, index: number): Promise<Result> => {
      signal?.throwIfAborted();
      failure.signal.throwIfAborted();
      await this.#oneEachTurn(() => nextTurn());
      const result = await work(each, index);
      done++;
      onProgress?.({ done, total: all.length });
      return result;
    };
    const results = all.map((each, index) => {
      const { connection } = each.address;
      return ownQueueOf(connection)(() => overall(() => this.#queueOf(connection)(run, each, index)));
    });
    return Promise.all(results).finally(() => failure.abort());
  }
}
