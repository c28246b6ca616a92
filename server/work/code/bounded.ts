import type { Drafts } from './import/drafts.ts';

/** Each note repeats a path, so a small file can have an enormous result. */
const MOST_CHARACTERS = 24_000_000;

function charactersIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length : 1;
  return Object.entries(value).reduce((sum, [key, item]) => sum + key.length + charactersIn(item), 0);
}

/** What the process that reads imports may send to the gateway, which has to hold all of it. */
export function bounded(read: Drafts): Drafts | (Drafts & { tooLarge: true }) {
  if (charactersIn(read) <= MOST_CHARACTERS) return read;
  const message = `The definitions in this file and the notes on them come to more than ${MOST_CHARACTERS} characters. Import a part of it.`;
  return { refusal: { path: '', message, severity: 'error' }, tooLarge: true };
}
