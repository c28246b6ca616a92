/** Bytes that are neither UTF-8 nor UTF-16. */
export class EncodingError extends Error {
  override readonly name = 'EncodingError';
  readonly line: number;

  constructor(line: number) {
    super(`line ${line} is not UTF-8 or UTF-16 text`);
    this.line = line;
  }
}

/** UTF-16 has a byte-order mark, or else a zero beside its first character, which is ASCII in all our formats. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8';
}

/** A user's file as text, without a byte-order mark and with plain line feeds. PowerShell's `>` writes UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replaceAll(/\r\n?/g, '\n');
  } catch {
    const [readable = ''] = new TextDecoder(encoding).decode(bytes).split('\uFFFD');
    throw new EncodingError(readable.split('\n').length);
  }
}
