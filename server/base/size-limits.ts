import { badRequest, tooLarge } from './gateway-error.ts';

export const MAX_DEPTH = 64;
export const MAX_LIST_LENGTH = 10_000;

/** Limits on a whole body. Each bounds work that the others would allow in combination. */
const MAX_TOTALS = {
  values: 100_000,
  /** Each change, issue and note repeats its value's path. */
  pathCharacters: 8_000_000,
  /** Each level indents a line once more, and walks a value once more. */
  levels: 1_000_000,
  /** Each line of a script is looked for in every message. */
  lines: 50_000,
};
type Total = keyof typeof MAX_TOTALS;

const REFUSALS: Record<Total, (subject: string, most: number) => string> = {
  values: (subject, most) => `${subject} may hold at most ${most} values.`,
  pathCharacters: (subject, most) =>
    `${subject} has too many values under long keys: their paths may add up to at most ${most} characters.`,
  levels: (subject, most) =>
    `${subject} has too much that is deeply nested: the depths of its values and lines may add up to at most ${most}.`,
  lines: (subject, most) =>
    `${subject} may hold at most ${most} line breaks in its texts, those in base64 included.`,
};

/** What a key adds to a path. A character that a pointer escapes costs about ten plain ones at each reading. */
function weightOf(key: string): number {
  const escaped = key.length - key.replaceAll(/[~/]+/g, '').length;
  return 1 + key.length + 9 * escaped;
}

function lineBreaksIn(text: string): number {
  const plain = /[^\w+/=-]/.test(text) ? text : Buffer.from(text, 'base64').toString();
  // Many plain words are valid base64, but do not decode to text.
  if (plain !== text && plain.includes('\uFFFD')) return 0;
  let count = 0;
  for (let at = plain.indexOf('\n'); at >= 0; at = plain.indexOf('\n', at + 1)) count++;
  return count;
}

/**
 * Refuses what would overflow the stack, fill the memory or hold up the gateway in the code that walks documents.
 * Gives the largest share of a limit that it takes, from 0 to 1.
 */
export function checkShape(whole: unknown, subject = 'A body'): number {
  const totals = { values: 0, pathCharacters: 0, levels: 0, lines: 0 };
  let share = 0;

  function add(total: Total, amount: number): void {
    totals[total] += amount;
    share = Math.max(share, totals[total] / MAX_TOTALS[total]);
    if (share > 1) throw tooLarge(REFUSALS[total](subject, MAX_TOTALS[total]));
  }

  function visit(value: unknown, depth: number, pathLength: number): void {
    const lines = typeof value === 'string' ? lineBreaksIn(value) : 0;
    add('values', 1);
    add('pathCharacters', pathLength);
    add('lines', lines);
    add('levels', depth * (1 + lines));
    // JSON has no infinity, yet 1e999 parses as one, and would go to the provider as null.
    if (value === Infinity || value === -Infinity) throw badRequest('A number in the body is out of range.');
    if (typeof value !== 'object' || value === null) return;
    if (depth >= MAX_DEPTH) throw tooLarge(`${subject} may be nested at most ${MAX_DEPTH} levels deep.`);
    const size = Array.isArray(value) ? value.length : Object.keys(value).length;
    if (size > MAX_LIST_LENGTH) throw tooLarge(`A list or map may have at most ${MAX_LIST_LENGTH} entries.`);
    for (const [key, child] of Object.entries(value)) visit(child, depth + 1, pathLength + weightOf(key));
  }

  visit(whole, 0, 0);
  return share;
}
