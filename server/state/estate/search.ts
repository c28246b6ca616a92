export interface Terms {
  /** Matched by parts of words. */
  text: string;
  /** Matched whole. */
  tags: string[];
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\S+/g));

/** Most words are one thing's name or id, and a list for each would be most of the index. */
type Slots = number | number[];

/** For each term, the slots that have it. Terms are numbered in the order that they came. */
class Postings {
  readonly numbers = new Map<string, number>();
  readonly slots: Slots[] = [];

  /** True when the term is new. */
  post(term: string, slot: number): boolean {
    const number = this.numbers.get(term) ?? this.slots.length;
    const known = this.slots[number];
    if (known === undefined) this.numbers.set(term, number);
    if (Array.isArray(known)) known.push(slot);
    else this.slots[number] = known === undefined ? slot : [known, slot];
    return known === undefined;
  }

  without(gone: ReadonlySet<number>): Postings {
    const kept = new Postings();
    for (const [term, number] of this.numbers) {
      const slots = this.slots[number] ?? [];
      const left = Array.isArray(slots)
        ? slots.filter((slot) => !gone.has(slot))
        : gone.has(slots)
          ? []
          : slots;
      if (!Array.isArray(left) || left.length > 0) kept.numbers.set(term, kept.slots.push(left) - 1);
    }
    return kept;
  }
}

/** Finds numbered things by their terms. It reads each distinct word once, however many things share it. */
export class Search {
  #words = new Postings();
  #tags = new Postings();
  /** Every word, one a line: one long string is searched far faster than many short ones. */
  #vocabulary = '';
  /** Where each word's line ends. */
  #ends: number[] = [];
  /** The words that it does not have yet. */
  #newWords: string[] = [];
  #slotCount = 0;

  add(slot: number, { text, tags }: Terms): void {
    this.#slotCount = Math.max(this.#slotCount, slot + 1);
    for (const word of wordsOf(text)) if (this.#words.post(word, slot)) this.#newWords.push(word);
    for (const tag of tags) this.#tags.post(tag, slot);
  }

  /** Frees slots for use again. It goes through every term, so call it for many at once. */
  forget(slots: ReadonlySet<number>): void {
    this.#words = this.#words.without(slots);
    this.#tags = this.#tags.without(slots);
    [this.#vocabulary, this.#ends, this.#newWords] = ['', [], [...this.#words.numbers.keys()]];
  }

  /** Those of `slots` that match every word and tag, in their order. */
  select(slots: number[], { text, tags }: Terms): number[] {
    const parts = wordsOf(text);
    if (parts.size + tags.length === 0) return slots;
    // For each slot, how many of the conditions it has met, in turn.
    const met = new Uint16Array(this.#slotCount);
    let [turn, survivors, candidates] = [0, 0, this.#slotCount];
    function mark(slot: number): void {
      if (met[slot] !== turn) return;
      met[slot] = turn + 1;
      survivors++;
    }
    /** False once no further slot can meet this condition. */
    function admit(having: Slots = []): boolean {
      if (Array.isArray(having)) for (const slot of having) mark(slot);
      else mark(having);
      return survivors < candidates;
    }
    const conditions = [
      ...tags.map((tag) => () => admit(this.#tags.slots[this.#tags.numbers.get(tag) ?? -1])),
      ...[...parts].map((part) => () => this.#eachHolding(part, admit)),
    ];
    for (const condition of conditions) {
      condition();
      if (survivors === 0) return [];
      [turn, survivors, candidates] = [turn + 1, 0, survivors];
    }
    return candidates === this.#slotCount ? slots : slots.filter((slot) => met[slot] === turn);
  }

  /** Gives `visit` the slots of each word that holds `part`, until it answers false. */
  #eachHolding(part: string, visit: (slots: Slots | undefined) => boolean): void {
    this.#learnNewWords();
    const [vocabulary, ends] = [this.#vocabulary, this.#ends];
    for (
      let [at, number] = [vocabulary.indexOf(part), 0];
      at >= 0;
      at = vocabulary.indexOf(part, ends[number])
    ) {
      while ((ends[number] ?? Infinity) < at) number++;
      if (!visit(this.#words.slots[number])) return;
    }
  }

  #learnNewWords(): void {
    if (this.#newWords.length === 0) return;
    for (const { length } of this.#newWords) this.#ends.push((this.#ends.at(-1) ?? -1) + length + 1);
    this.#vocabulary += `${this.#newWords.join('\n')}\n`;
    this.#newWords = [];
  }
}
