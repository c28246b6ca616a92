export interface Terms {
  /** Matched by parts of words. */
  text: string;
  /** Matched whole. */
  tags: string[];
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\S+/g) ?? [];

/** For each term, the slots that have it. */
class Postings extends Map<string, Set<number>> {
  post(slot: number, terms: string[]): void {
    for (const term of terms) this.set(term, (this.get(term) ?? new Set<number>()).add(slot));
  }

  withdraw(slot: number, terms: string[]): void {
    for (const term of terms) {
      const slots = this.get(term);
      if (slots?.delete(slot) && slots.size === 0) this.delete(term);
    }
  }
}

/** Finds numbered things by their terms. It reads each distinct word once, however many things share it. */
export class Search {
  readonly #words = new Postings();
  readonly #tags = new Postings();
  /** Every word, one a line: one long string is searched far faster than many short ones. */
  #vocabulary: string | undefined;
  #slotCount = 0;

  add(slot: number, { text, tags }: Terms): void {
    this.#slotCount = Math.max(this.#slotCount, slot + 1);
    this.#words.post(slot, wordsOf(text));
    this.#tags.post(slot, tags);
    this.#vocabulary = undefined;
  }

  delete(slot: number, { text, tags }: Terms): void {
    this.#words.withdraw(slot, wordsOf(text));
    this.#tags.withdraw(slot, tags);
    this.#vocabulary = undefined;
  }

  /** The slots that match every word and tag. `slots` is every slot in use, in the order wanted. */
  select(slots: number[], { text, tags }: Terms): number[] {
    const conditions = [
      ...tags.map((tag) => [this.#tags.get(tag)]),
      ...wordsOf(text).map((part) => this.#holding(part)),
    ];
    if (conditions.length === 0) return slots;
    // For each slot, how many of the conditions it has met, in turn.
    const met = new Uint16Array(this.#slotCount);
    let candidates = slots.length;
    for (const [turn, alternatives] of conditions.entries()) {
      let survivors = 0;
      for (const having of alternatives) {
        for (const slot of having ?? []) {
          if (met[slot] !== turn) continue;
          met[slot] = turn + 1;
          survivors++;
        }
        if (survivors === candidates) break;
      }
      if (survivors === 0) return [];
      candidates = survivors;
    }
    return candidates === slots.length ? slots : slots.filter((slot) => met[slot] === conditions.length);
  }

  /** The slots of each word that holds `part`. */
  *#holding(part: string): Iterable<Set<number> | undefined> {
    const vocabulary = (this.#vocabulary ??= `${[...this.#words.keys()].join('\n')}\n`);
    for (let at = vocabulary.indexOf(part); at >= 0;) {
      const end = vocabulary.indexOf('\n', at);
      yield this.#words.get(vocabulary.slice(vocabulary.lastIndexOf('\n', at) + 1, end));
      at = vocabulary.indexOf(part, end);
    }
  }
}
