/** What stands where a secret was. */
export const REDACTED_TEXT = '[hidden]';

/** Shorter text occurs by chance, so it is redacted only where it stands alone. */
const SHORTEST_DISTINCTIVE = 6;

/** With more values than this, it pays to rule most of them out before searching. */
const MANY_VALUES = 100;
const SEPARATOR = '\0';

/** How a character is marked. Spans may overlap: redacting one value at a time would leave the rest of another in view. */
const [KEPT, FIRST, FURTHER] = [0, 1, 2];

/** `text` without any of `values`, whether they appear raw, JSON-escaped, URL-encoded or in base64. */
export const redactText = (text: string, values: readonly string[]): string =>
  redactTexts([text], values)[0] ?? '';

/** The same for many texts, in which each value is looked for once. */
export function redactTexts(texts: readonly string[], values: readonly string[]): string[] {
  const distinct = [...new Set(texts)];
  const whole = distinct.join(SEPARATOR);
  const marks = marksIn(whole, values);
  if (!marks) return [...texts];
  const redacted = new Map<string, string>();
  let offset = 0;
  for (const text of distinct) {
    redacted.set(text, redactMarked(text, marks.subarray(offset, offset + text.length)));
    offset += text.length + SEPARATOR.length;
  }
  return texts.map((text) => redacted.get(text) ?? '');
}

/** Undefined when no value occurs. */
function marksIn(text: string, values: readonly string[]): Uint8Array | undefined {
  const mayOccur = values.length > MANY_VALUES ? filterOf(text) : () => true;
  let marks: Uint8Array | undefined;
  for (const value of new Set(values)) {
    if (value.trim() === '' || value.trim().length > text.length) continue;
    for (const spelling of rememberedSpellingsOf(value).filter(mayOccur)) {
      for (const [start, end] of spansOf(spelling, text)) {
        marks ??= new Uint8Array(text.length);
        if (marks[start] === KEPT) marks[start] = FIRST;
        marks.fill(FURTHER, start + 1, end);
      }
    }
  }
  return marks;
}

function redactMarked(text: string, marks: Uint8Array): string {
  const parts: string[] = [];
  let keptFrom = 0;
  marks.forEach((mark, index) => {
    if (mark === KEPT) return;
    if (mark === FIRST || index === 0) parts.push(text.slice(keptFrom, index), REDACTED_TEXT);
    keptFrom = index + 1;
  });
  return parts.join('') + text.slice(keptFrom);
}

/** A Bloom filter of the text's runs of six characters. A spelling with a run that it lacks cannot occur. */
function filterOf(text: string): (spelling: string) => boolean {
  const seen = new Uint8Array(text.length * 8 + 1);
  const slotOf = (source: string, start: number): number => {
    let hash = 0;
    for (let at = start; at < start + SHORTEST_DISTINCTIVE; at++)
      hash = Math.imul(hash ^ source.charCodeAt(at), 0x01000193);
    return (hash >>> 0) % seen.length;
  };
  for (let at = 0; at + SHORTEST_DISTINCTIVE <= text.length; at++) seen[slotOf(text, at)] = 1;
  return (spelling) => {
    for (let at = 0; at + SHORTEST_DISTINCTIVE <= spelling.length; at++)
      if (!seen[slotOf(spelling, at)]) return false;
    return true;
  };
}

/** The same few credentials are redacted from every log line and every listed resource. */
const remembered = new Map<string, string[]>();
const MOST_REMEMBERED = 500;
const LONGEST_REMEMBERED = 4096;

function rememberedSpellingsOf(value: string): string[] {
  const spellings = remembered.get(value) ?? [...new Set(spellingsOf(value))];
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (value.length <= LONGEST_REMEMBERED) remembered.set(value, spellings);
  return spellings;
}

function* spansOf(spelling: string, text: string): Iterable<[number, number]> {
  const { length } = spelling;
  let previous = -Infinity;
  for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, previous + 1)) {
    const period = start - previous;
    previous = start;
    if (length < SHORTEST_DISTINCTIVE) {
      if (!/\w/.test(text.charAt(start - 1) + text.charAt(start + length))) yield [start, start + length];
      continue;
    }
    // A spelling that overlaps itself recurs for as long as the text repeats. Finding each anew would be quadratic.
    if (period < length) {
      let end = start + length;
      while (end < text.length && text[end] === text[end - period]) end++;
      previous += Math.floor((end - start - length) / period) * period;
    }
    yield [start, previous + length];
  }
}

function spellingsOf(value: string): string[] {
  const bytes = new TextEncoder().encode(value);
  const escaped = jsonEscaped(value);
  const percentEncoded = [
    encodeURIComponent(new TextDecoder().decode(bytes)),
    new URLSearchParams({ v: value }).toString().slice('v='.length),
  ];
  return [
    value,
    value.trim(),
    escaped,
    jsonEscaped(escaped),
    escaped.replaceAll('/', '\\/'),
    // Go escapes what is special in HTML; Python, what is not ASCII.
    escaped.replace(/[<>&]/g, unicodeEscape),
    escaped.replace(/[^ -~]/g, unicodeEscape),
    ...percentEncoded.flatMap((text) => [text, text.replace(/%../g, (code) => code.toLowerCase())]),
    ...base64Spellings(bytes).flatMap((text) => [text, text.replaceAll('+', '-').replaceAll('/', '_')]),
  ];
}

const jsonEscaped = (text: string): string => JSON.stringify(text).slice(1, -1);

const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** The value in base64, and the part of that which stays the same inside longer text, for each byte alignment. */
function base64Spellings(bytes: Uint8Array): string[] {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  const embedded = [0, 1, 2].map((offset) =>
    btoa('\0'.repeat(offset) + binary).slice(
      Math.ceil((offset * 4) / 3),
      Math.floor(((offset + bytes.length) * 4) / 3),
    ),
  );
  const alone = btoa(binary);
  return [alone, alone.replace(/=+$/, ''), ...embedded.filter((text) => text.length >= SHORTEST_DISTINCTIVE)];
}
