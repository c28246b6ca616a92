import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '#core/machines/collections.ts';
import { runningOf, type PricedNode } from '#core/machines/cost.ts';
import { inSlices } from '#server/base/in-slices.ts';
import type { Logger } from '#server/base/log.ts';
import { Scheduler } from '#server/base/scheduler.ts';
import type { Locks } from '#server/base/store/locks.ts';
import type { Connections } from '../connections/connections.ts';
import type { ConnectionIndex } from '../estate/connection-index.ts';
import type { Estate } from '../estate/estate.ts';
import { dayOf, daysBefore, type Sample, type SamplePart, type Samples } from './samples.ts';
import { listersOf, withoutRepeats } from './totals.ts';
import type { ResourceUsage, Usages } from './usages.ts';

/** A year, and the same month of the year before. */
export const KEPT_DAYS = 400;
const FIRST_CHECK_MS = 60_000;
const CHECK_EVERY_MS = 15 * 60_000;
/** A sample with gaps is taken again after this long. */
const RETAKE_MS = 4 * 60 * 60_000;
/** Once nothing further has been read for this long, the rest counts as unread. */
const MAX_WAIT_MS = 10 * 60_000;
const ASK_EVERY_MS = 1000;
/** Each question goes through the estate, so a large one is asked less often. */
const PAUSE_PER_RESOURCE_MS = 0.1;
const LONGEST_PAUSE_MS = 15_000;

interface Sources {
  connections: Connections;
  estate: Estate;
  usages: Usages;
  samples: Samples;
  locks: Locks;
}

const countGaps = (samples: Sample[]): number => samples.flatMap(({ unread }) => unread).length;

/** Takes each day's sample, on whichever replica comes to it first, and drops the old ones. */
export class Sampler {
  readonly #sources: Sources;
  readonly #stop = new AbortController();
  readonly #scheduler: Scheduler;
  #takenAt = -Infinity;
  #resets = 0;

  constructor(sources: Sources, log: Logger) {
    this.#sources = sources;
    const firstAt = performance.now() + FIRST_CHECK_MS;
    this.#scheduler = new Scheduler(
      () =>
        sources.locks
          .holdIfFree('cost-samples', () => this.#sampleIfDue())
          .catch((error: unknown) => {
            if (!this.#stop.signal.aborted) log.withError(error).warn("The day's costs could not be sampled");
          }),
      (endedAt) => Math.max(firstAt, endedAt + CHECK_EVERY_MS),
      this.#stop.signal,
    );
    void this.#scheduler.check();
  }

  /** Takes today's sample now, unless there is one. */
  run(): Promise<void> {
    return this.#scheduler.run();
  }

  isComplete(today: Pick<Sample, 'connection' | 'sandbox'>[]): boolean {
    return this.#sources.connections.all.every(({ id, sandbox }) =>
      today.some((sample) => sample.connection === id && sample.sandbox === sandbox),
    );
  }

  forgetSandbox(): Promise<void> {
    const { connections, samples } = this.#sources;
    this.#resets += 1;
    return samples.forgetSandbox(connections.all.filter(({ sandbox }) => sandbox).map(({ id }) => id));
  }

  close(): void {
    this.#stop.abort();
  }

  async #sampleIfDue(): Promise<void> {
    const { samples } = this.#sources;
    const [day, resets] = [dayOf(Date.now()), this.#resets];
    const stored = await samples.between(day, day);
    const exists = this.isComplete(stored);
    if (exists && (countGaps(stored) === 0 || performance.now() - this.#takenAt < RETAKE_MS)) return;
    const taken = await this.#take(day);
    this.#takenAt = performance.now();
    // A sample that began before a reset of the sandbox would bring its old nodes back.
    if (resets === this.#resets && (!exists || countGaps(taken) < countGaps(stored)))
      await samples.save(taken);
    await samples.forgetBefore(daysBefore(day, KEPT_DAYS - 1));
  }

  async #take(day: string): Promise<Sample[]> {
    const { connections, estate, usages } = this.#sources;
    let [deadline, mostRead] = [performance.now() + MAX_WAIT_MS, 0];
    for (;;) {
      const open = connections.all;
      const indexes = await estate.look(open.map(({ id }) => id));
      const read = await usages.of(estate.listing.select({}).resources);
      const done = read.filter(({ usage }) => usage).length;
      if (done > mostRead) [deadline, mostRead] = [performance.now() + MAX_WAIT_MS, done];
      const isRead = indexes.every(({ checkedAt }) => checkedAt) && done === read.length;
      if (isRead || performance.now() >= deadline) {
        const parts = groupBy(await partsOf(read), ({ listedBy }) => listedBy[0]?.connection);
        return open.map(({ id, sandbox }, at) => ({
          day,
          connection: id,
          sandbox,
          parts: parts.get(id) ?? [],
          unread: unreadIn(id, indexes[at], read),
        }));
      }
      const pause = Math.min(ASK_EVERY_MS + read.length * PAUSE_PER_RESOURCE_MS, LONGEST_PAUSE_MS);
      await sleep(pause, undefined, { ref: false, signal: this.#stop.signal });
    }
  }
}

async function partsOf(usages: ResourceUsage[]): Promise<SamplePart[]> {
  const listers = await listersOf(usages);
  const monthOf = (nodes: PricedNode[], wanted: PricedNode['capacity']): SamplePart['spot'] =>
    runningOf(nodes.filter(({ capacity }) => capacity === wanted)).monthly;
  const partsIn = (nodes: PricedNode[]): SamplePart[] =>
    [
      ...groupBy(nodes, (node) =>
        listers
          .get(node)
          ?.map(({ key }) => key)
          .join(' '),
      ).values(),
    ].map((alike) => ({
      listedBy: listers.get(alike[0])?.map(({ address }) => address) ?? [],
      nodes: alike.length,
      unpricedNodes: runningOf(alike).unpricedNodes,
      onDemand: monthOf(alike, 'on-demand'),
      spot: monthOf(alike, 'spot'),
    }));
  const parts: SamplePart[] = [];
  await inSlices(
    withoutRepeats(usages, listers),
    ({ nodes }) => nodes.length > 0 && parts.push(...partsIn(nodes)),
  );
  return parts;
}

function unreadIn(
  connection: string,
  index: ConnectionIndex | undefined,
  usages: ResourceUsage[],
): Sample['unread'] {
  const places = index?.checkedAt
    ? index.errors().map(({ kind, parent }) => ({ connection, kind, parent }))
    : [{ connection }];
  const resources = usages
    .filter(({ indexed }) => indexed.address.connection === connection)
    .filter(({ usage }) => !usage || (usage.unavailable !== undefined && !usage.unreported));
  return [...places, ...resources.map(({ indexed }) => indexed.address)];
}
