export interface Terms {
  /** Matched by parts of words. */
  text: string;
  /** Matched whole. */
  tags: string[];
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\S+/g));

/** Half the size of an array, and nothing for the garbage collector to go through. */
class SlotList {
  slots = new Int32Array(4);
  length = 0;

  push(slot: number): this {
    if (this.length === this.slots.length) {
      const shorter = this.slots;
      this.slots = new Int32Array(Math.ceil(1.5 * this.length));
      this.slots.set(shorter);
    }
    this.slots[this.length++] = slot;
    return this;
  }

  /** Undefined when none is left. */
  without(gone: Uint8Array): this | undefined {
    const all = this.slots.subarray(0, this.length);
    this.length = 0;
    for (const slot of all) if (!gone[slot]) this.slots[this.length++] = slot;
    return this.length > 0 ? this : undefined;
  }
}

/** Most words are one thing's name or id, and a list for each would be most of the index. */
type Slots = number | SlotList;

/** For each term, the slots that have it. Terms are numbered in the order that they came. */
class Postings {
  readonly numbers = new Map<string, number>();
  slots: Slots[] = [];

  /** True when the term is new. */
  post(term: string, slot: number): boolean {
    const number = this.numbers.get(term) ?? this.slots.length;
    const known = this.slots[number];
    if (known === undefined) this.numbers.set(term, number);
    if (known instanceof SlotList) known.push(slot);
    else this.slots[number] = known === undefined ? slot : new SlotList().push(known).push(slot);
    return known === undefined;
  }

  drop(gone: Uint8Array): void {
    const before = this.slots;
    this.slots = [];
    for (const [term, number] of this.numbers) {
      const slots = before[number];
      const left = typeof slots === 'number' ? (gone[slots] ? undefined : slots) : slots?.without(gone);
      if (left === undefined) this.numbers.delete(term);
      else this.numbers.set(term, this.slots.push(left) - 1);
    }
  }
}

/** Marks those of `having` that are candidates, and says how many of them were not marked before. */
function mark(having: Slots, candidates: Uint8Array, marks: Uint8Array): number {
  if (typeof having === 'number') return marks[having] ? 0 : (marks[having] = candidates[having] ?? 0);
  let marked = 0;
  for (let at = 0; at < having.length; at++) {
    const slot = having.slots[at] ?? 0;
    if (!marks[slot]) marked += marks[slot] = candidates[slot] ?? 0;
  }
  return marked;
}

/** Finds numbered things by their terms. It reads each distinct word once, however many things share it. */
export class Search {
  readonly #words = new Postings();
  readonly #tags = new Postings();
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
  forget(slots: Iterable<number>): void {
    const gone = new Uint8Array(this.#slotCount);
    for (const slot of slots) gone[slot] = 1;
    this.#words.drop(gone);
    this.#tags.drop(gone);
    [this.#vocabulary, this.#ends, this.#newWords] = ['', [], [...this.#words.numbers.keys()]];
  }

  /** For each slot in use, 1 if it matches every word and tag. */
  matching({ text, tags }: Terms): Uint8Array {
    let candidates = new Uint8Array(this.#slotCount).fill(1);
    let left = this.#slotCount;
    /** `each` gives its argument the slots that meet one condition, until that answers false. */
    function narrow(each: (visit: (having: Slots | undefined) => boolean) => void): void {
      if (left === 0) return;
      const marks = new Uint8Array(candidates.length);
      let marked = 0;
      each((having) => having !== undefined && (marked += mark(having, candidates, marks)) < left);
      [candidates, left] = [marks, marked];
    }
    for (const tag of tags) narrow((visit) => visit(this.#tags.slots[this.#tags.numbers.get(tag) ?? -1]));
    for (const part of wordsOf(text)) narrow((visit) => this.#eachHolding(part, visit));
    return candidates;
  }

  #eachHolding(part: string, visit: (having: Slots | undefined) => boolean): void {
    this.#learnNewWords();
    const [vocabulary, ends] = [this.#vocabulary, this.#ends];
    let number = 0;
    for (let at = vocabulary.indexOf(part); at >= 0; at = vocabulary.indexOf(part, ends[number])) {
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
