import { destination as streamTo, pino, type DestinationStream } from 'pino';
import type { Redacted, Releasable } from './redaction/redacted.ts';
import { redactStrings } from './redaction/values.ts';

/** Redacted values only. The log itself reduces `err` to its text, without the gateway's credentials. */
type Fields<Given> =
  Given extends Redacted<unknown>
    ? Given
    : { [Name in keyof Given]: Name extends 'err' ? unknown : Releasable };

/** A message is fixed or redacted text. */
type Fixed<Message extends string> =
  Record<never, true> extends Record<Message, true> ? Redacted<string> : Message;

interface Write {
  <Message extends string>(message: Fixed<Message>): void;
  <Given extends object, Message extends string>(
    fields: Given & Fields<Given>,
    message: Fixed<Message>,
  ): void;
}

export interface Logger {
  debug: Write;
  info: Write;
  warn: Write;
  error: Write;
  child(fields: Record<string, Releasable>): Logger;
}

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
