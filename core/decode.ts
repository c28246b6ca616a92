import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** Bytes that are neither UTF-8 nor UTF-16 with a byte-order mark. */
export class EncodingError extends Error {
  override readonly name = 'EncodingError';
  readonly line: number;

  constructor(line: number) {
    super(`line ${line} is not UTF-8 or UTF-16 text (UTF-16 needs its byte-order mark)`);
    this.line = line;
  }
}

/** A user's file as text, with plain line feeds: UTF-8, unless a byte-order mark says otherwise. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes).replaceAll(/\r\n?/g, '\n');
  // Other encodings come out with replacement characters or zeros, which must never reach a provider.
  const fault = text.search(/[\0\uFFFD]/);
  if (fault >= 0) throw new EncodingError(text.slice(0, fault).split('\n').length);
  return text;
}

/** In unquoted YAML, a non-breaking space where only a plain one can have been meant. */
export const MISPLACED_SPACE = /^-?\u00a0|:\u00a0|\u00a0(?:#|$)/;

export const NON_BREAKING_SPACE = 'This line has a non-breaking space, as web pages leave. Use a plain one.';
