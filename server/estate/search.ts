import type { Entry } from './entry.ts';

const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

/** Finds entries by parts of words. It reads each distinct word once, however many entries share it. */
export class Search {
  readonly #entriesByWord = new Map<string, Set<Entry>>();
  /** Every word, one a line: one long string is searched far faster than many short ones. */
  #vocabulary: string | undefined;

  add(entry: Entry): void {
    for (const word of wordsOf(entry.text)) {
      const entries = this.#entriesByWord.get(word);
      if (entries) entries.add(entry);
      else {
        this.#entriesByWord.set(word, new Set([entry]));
        this.#vocabulary = undefined;
      }
    }
  }

  delete(entry: Entry): void {
    for (const word of wordsOf(entry.text)) {
      const entries = this.#entriesByWord.get(word);
      if (!entries?.delete(entry) || entries.size > 0) continue;
      this.#entriesByWord.delete(word);
      this.#vocabulary = undefined;
    }
  }

  /** The entries whose text holds every word of `query`; undefined when it has no word. */
  find(query: string): Set<Entry> | undefined {
    // The longest word is likely the rarest, which leaves the fewest entries to check for the others.
    const [longest, ...others] = wordsOf(query.toLowerCase()).toSorted((a, b) => b.length - a.length);
    if (longest === undefined) return undefined;
    const found = new Set<Entry>();
    for (const word of this.#wordsHolding(longest)) {
      for (const entry of this.#entriesByWord.get(word) ?? []) {
        if (others.every((part) => entry.text.includes(part))) found.add(entry);
      }
    }
    return found;
  }

  #wordsHolding(part: string): string[] {
    const vocabulary = (this.#vocabulary ??= `${[...this.#entriesByWord.keys()].join('\n')}\n`);
    const words: string[] = [];
    for (let at = vocabulary.indexOf(part); at >= 0;) {
      const end = vocabulary.indexOf('\n', at);
      words.push(vocabulary.slice(vocabulary.lastIndexOf('\n', at) + 1, end));
      at = vocabulary.indexOf(part, end);
    }
    return words;
  }
}
