import { INTEREST_MS } from './pace.ts';

interface CachedAnswer {
  basis: unknown[];
  answer: Promise<unknown>;
  expiry: NodeJS.Timeout;
}

/** Caches answers that are computed from the whole estate. One is kept while its inputs stay the same and someone keeps asking. */
export class AnswerCache {
  readonly #entries = new Map<string, CachedAnswer>();
  readonly #most: number;

  /** It keeps the `most` that were last asked for. */
  constructor(most: number) {
    this.#most = most;
  }

  /** `basis` holds a revision of all that `work` reads. A `question` must always have the same type of answer. */
  ask<Answer>(question: string, basis: unknown[], work: () => Promise<Answer>): Promise<Answer> {
    const known = this.#entries.get(question);
    const holds = known?.basis.every((each, at) => each === basis[at]);
    const answer = known && holds ? known.answer : work();
    this.#forget(question);
    const expiry = setTimeout(() => this.#forget(question), INTEREST_MS).unref();
    this.#entries.set(question, { basis, answer, expiry });
    if (!holds) answer.catch(() => this.#entries.get(question)?.answer === answer && this.#forget(question));
    const [leastRecent = ''] = this.#entries.keys();
    if (this.#entries.size > this.#most) this.#forget(leastRecent);
    return answer as Promise<Answer>;
  }

  #forget(question: string): void {
    clearTimeout(this.#entries.get(question)?.expiry);
    this.#entries.delete(question);
  }
}
