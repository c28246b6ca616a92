/** Given when the last run ended, says when the next is due; undefined while none is. Times are `performance.now()`'s. */
export type DueAt = (endedAt: number) => number | undefined;

/** Runs a task whenever it is due, and never twice at once. It does not keep the process alive. */
export class Scheduler {
  readonly #task: () => Promise<void>;
  readonly #dueAt: DueAt;
  readonly #signal: AbortSignal;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;
  #endedAt = -Infinity;

  /** `task` must not reject. Nothing runs before `run`, `runLater` or `check` is called. */
  constructor(task: () => Promise<void>, dueAt: DueAt, signal: AbortSignal) {
    this.#task = task;
    this.#dueAt = dueAt;
    this.#signal = signal;
  }

  /** Runs the task now, due or not, unless it is running. Resolves when that run ends. */
  run(): Promise<void> {
    clearTimeout(this.#timer);
    return (this.#running ??= this.#task().then(() => {
      this.#running = undefined;
      this.#endedAt = performance.now();
      this.#wait();
    }));
  }

  /** Begins as if a run had just ended. */
  runLater(): void {
    this.#endedAt = performance.now();
    this.#wait();
  }

  /** Call when the task may have become due sooner. Resolves when no run is under way. */
  async check(): Promise<void> {
    if (this.#running) return this.#running;
    return (this.#nextAt() ?? Infinity) <= performance.now() ? this.run() : this.#wait();
  }

  #nextAt(): number | undefined {
    return this.#signal.aborted ? undefined : this.#dueAt(this.#endedAt);
  }

  #wait(): void {
    clearTimeout(this.#timer);
    const nextAt = this.#nextAt();
    if (nextAt === undefined) return;
    const runIfWanted = (): void => void (this.#nextAt() !== undefined && this.run());
    this.#timer = setTimeout(runIfWanted, Math.max(0, nextAt - performance.now())).unref();
  }
}
