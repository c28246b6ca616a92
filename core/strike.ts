/** What stands where a secret was. */
export const MASK = '[hidden]';

/** Shorter text occurs by chance, so it is struck only where it stands alone. */
const SHORTEST_DISTINCTIVE = 6;

/** `text` without any of `values`, whether they appear raw, JSON-escaped, URL-encoded or in base64. */
export function strike(text: string, values: readonly string[]): string {
  const spans = values
    .filter((value) => value.trim() !== '' && value.trim().length <= text.length)
    .flatMap(rememberedSpellingsOf)
    .flatMap((spelling) => spansOf(spelling, text))
    .toSorted(([a], [b]) => a - b);
  let struck = '';
  let position = 0;
  // Spans may overlap: striking one value at a time would leave the rest of another in view.
  for (const [start, end] of spans) {
    if (start >= position) struck += text.slice(position, start) + MASK;
    position = Math.max(position, end);
  }
  return struck + text.slice(position);
}

/** The same few credentials are struck from every log line and every listed resource. */
const remembered = new Map<string, string[]>();
const MOST_REMEMBERED = 500;
const LONGEST_REMEMBERED = 4096;

function rememberedSpellingsOf(value: string): string[] {
  const spellings = remembered.get(value) ?? [...new Set(spellingsOf(value))];
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (value.length <= LONGEST_REMEMBERED) remembered.set(value, spellings);
  return spellings;
}

function spansOf(spelling: string, text: string): [number, number][] {
  const spans: [number, number][] = [];
  for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + 1)) {
    const end = start + spelling.length;
    if (spelling.length >= SHORTEST_DISTINCTIVE || !/\w/.test(text.charAt(start - 1) + text.charAt(end)))
      spans.push([start, end]);
  }
  return spans;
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

/** The value encoded alone, and the characters that it alone decides at each alignment inside longer text. */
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
