import { destination as streamTo, pino, type DestinationStream, type Logger as Sink } from 'pino';
import type { Redacted, Releasable } from './redaction/redacted.ts';
import { Redactor } from './redaction/redactor.ts';
import { redactStrings } from './redaction/values.ts';

type Fields<Given> = Given extends Redacted<unknown> ? Given : { [Name in keyof Given]: Releasable };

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

/** It accepts only redacted values. An error is none, so it goes through `withError`. */
export interface Logger {
  debug: Write;
  info: Write;
  warn: Write;
  error: Write;
  /** Adds the error's text as `err`, without the hidden values that the log's redactor, or this one, has learnt. */
  withError(error: unknown, redactor?: Redactor): Logger;
  /** For one request or write, whose `redactor` learns the hidden values that it comes across. */
  child(fields: Record<string, Releasable>, redactor: Redactor): Logger;
}

export interface LogOptions {
  level?: string;
  destination?: DestinationStream;
}

/** An error's text and nothing else: the other properties of a library's error can hold a whole request. */
function traceOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const trace = error.stack ?? error.message;
  return error.cause === undefined ? trace : `${trace}\nCaused by: ${traceOf(error.cause)}`;
}

function loggerOf(sink: Sink, redactor: Redactor): Logger {
  return {
    debug: sink.debug.bind(sink),
    info: sink.info.bind(sink),
    warn: sink.warn.bind(sink),
    error: sink.error.bind(sink),
    withError: (error, own = redactor) => loggerOf(sink.child({ err: own.text(traceOf(error)) }), own),
    child: (fields, own) => loggerOf(sink.child(fields), own),
  };
}

/** JSON lines. As a last defence, `secrets` are redacted from every line, whatever vouched for it. */
export function createLog({ level = 'info', destination }: LogOptions, secrets: () => string[]): Logger {
  // Redacted value by value, so that a secret that looks like a number or a key cannot break the JSON.
  const redactLine = (line: string): string =>
    `${JSON.stringify(redactStrings(JSON.parse(line), secrets()))}\n`;
  const sink = pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      hooks: { streamWrite: redactLine },
    },
    // Written at once: buffered lines are lost in a crash, and can overtake one another at exit.
    destination ?? streamTo({ sync: true }),
  );
  return loggerOf(sink, new Redactor(secrets));
}

export const silentLog = (): Logger => createLog({ level: 'silent' }, () => []);
