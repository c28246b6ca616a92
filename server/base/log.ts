import { destination as streamTo, pino, type DestinationStream, type Logger } from 'pino';
import { redactStrings } from './redaction/values.ts';

export interface LogOptions {
  level?: string;
  destination?: DestinationStream;
}

/** An error's text and nothing else: the other properties of a library's error can hold a whole request. */
export function traceOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const trace = error.stack ?? error.message;
  return error.cause === undefined ? trace : `${trace}\nCaused by: ${traceOf(error.cause)}`;
}

/** JSON lines. `secrets` are redacted from every line, whoever wrote it. */
export function createLog({ level = 'info', destination }: LogOptions, secrets: () => string[]): Logger {
  // Redacted value by value, so that a secret that looks like a number or a key cannot break the JSON.
  const redactLine = (line: string): string =>
    `${JSON.stringify(redactStrings(JSON.parse(line), secrets()))}\n`;
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: traceOf },
      hooks: { streamWrite: redactLine },
    },
    // Written at once: buffered lines are lost in a crash, and can overtake one another at exit.
    destination ?? streamTo({ sync: true }),
  );
}
