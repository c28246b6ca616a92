/** Lets callers who ask the same thing at the same time share one call to the provider. */
export class SharedCalls {
  readonly #bySubject = new Map<string, Map<string, Promise<unknown>>>();

  /** A `question` must always have the same type of answer. With `keepMs`, later callers get it for that long too. */
  ask<Answer>(subject: string, question: string, call: () => Promise<Answer>, keepMs = 0): Promise<Answer> {
    const calls = this.#bySubject.get(subject) ?? new Map<string, Promise<unknown>>();
    const running = calls.get(question);
    if (running) return running as Promise<Answer>;
    const release = (): void => {
      calls.delete(question);
      if (calls.size === 0 && this.#bySubject.get(subject) === calls) this.#bySubject.delete(subject);
    };
    const answer = call().finally(() => (keepMs > 0 ? setTimeout(release, keepMs).unref() : release()));
    this.#bySubject.set(subject, calls.set(question, answer));
    return answer;
  }

  /** The subject has changed: whoever asks from now on must not get an answer from before. */
  forget(subject: string): void {
    this.#bySubject.delete(subject);
  }
}
