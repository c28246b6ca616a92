export class OutOfTime extends Error {
  override readonly name = 'OutOfTime';
}

/** One end for the whole run. What has not answered by then is given up, and what has is still reported. */
export class Deadline {
  readonly #passed: Promise<never>;
  #timer: NodeJS.Timeout | undefined;
  #hasPassed = false;

  constructor(seconds: number) {
    this.#passed = new Promise((_, reject) => {
      this.#timer = setTimeout(() => {
        this.#hasPassed = true;
        reject(new OutOfTime(`Timed out: no answer came in the ${seconds} s that doctor waits (--timeout).`));
      }, seconds * 1000);
    });
    this.#passed.catch(() => {});
  }

  async race<Result>(step: () => Promise<Result>): Promise<Result> {
    return this.#hasPassed ? this.#passed : Promise.race([step(), this.#passed]);
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}
