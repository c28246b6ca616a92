import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '#core/json.ts';
import { objectAt, textAt } from '../read.ts';
import type { Api } from './api.ts';
import { AS_TABLE, listRows, rowsOf, WITH_OBJECTS, type Listing, type Row } from './table.ts';

/** A list that a watch keeps current. */
export interface Mirror {
  /** Undefined while no watch is open, when only the server can say. */
  rows(): Row[] | undefined;
  stop(): void;
}

const WATCH_SECONDS = 300;
/** The server sends a bookmark about once a minute, so a longer silence is a dead connection. */
const SILENCE_MS = 100_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
/** A watch that lasted this long was healthy, however it ended. */
const HEALTHY_MS = 5000;
/** In characters: several times the largest object that a server stores. */
const LONGEST_EVENT = 8 * 1024 * 1024;

const keyOf = ({ object }: Row): string =>
  `${textAt(object, '/metadata/namespace')}/${textAt(object, '/metadata/name')}`;

/**
 * Lists, then watches from the list's version, and starts over whenever the watch ends. That one answer fits an
 * expired version (410), a dropped connection and a changed CRD, whose columns and defaults may now differ.
 */
export function mirror(api: Api, path: string[], onChange: () => void): Mirror {
  const stopped = new AbortController();
  let live: Map<string, Row> | undefined;

  async function follow(listing: Listing): Promise<void> {
    const ended = new AbortController();
    const end = (): void => ended.abort();
    const silence = setTimeout(end, SILENCE_MS).unref();
    stopped.signal.throwIfAborted();
    stopped.signal.addEventListener('abort', end, { signal: ended.signal });
    try {
      const events = await openWatch(api, path, listing.resourceVersion, ended.signal);
      const rows = new Map(listing.rows.map((row) => [keyOf(row), row]));
      live = rows;
      onChange();
      for await (const line of events) {
        silence.refresh();
        const event = JSON.parse(line) as Json;
        const type = textAt(event, '/type');
        if (type === 'ERROR') return;
        if (type === 'BOOKMARK') continue;
        for (const row of rowsOf(objectAt(event, '/object'), listing.columns)) {
          if (type === 'DELETED') rows.delete(keyOf(row));
          else rows.set(keyOf(row), row);
        }
        onChange();
      }
    } finally {
      live = undefined;
      clearTimeout(silence);
      end();
    }
  }

  async function run(): Promise<void> {
    let pause = FIRST_PAUSE_MS;
    let wasFailing = false;
    while (!stopped.signal.aborted) {
      const began = Date.now();
      const failing = await listRows(api, path)
        .then(follow)
        .then(
          () => false,
          () => true,
        );
      // The caller now lists for itself, and so meets the failure and its cause.
      if (failing && !wasFailing && !stopped.signal.aborted) onChange();
      wasFailing = failing;
      pause = Date.now() - began > HEALTHY_MS ? FIRST_PAUSE_MS : Math.min(pause * 2, LONGEST_PAUSE_MS);
      await sleep(pause, undefined, { ref: false });
    }
  }

  void run();
  return { rows: () => live && [...live.values()], stop: () => stopped.abort() };
}

async function openWatch(
  api: Api,
  path: string[],
  resourceVersion: string | undefined,
  signal: AbortSignal,
): Promise<AsyncIterable<string>> {
  const query = {
    ...WITH_OBJECTS,
    watch: '1',
    allowWatchBookmarks: 'true',
    timeoutSeconds: String(WATCH_SECONDS),
    resourceVersion,
  };
  const init = { headers: { Accept: AS_TABLE }, redirect: 'manual', signal } as const;
  const response = await api.transport.fetch(api.url(path, query), init);
  if (!response.ok || !response.body) throw new Error(`The watch was answered with ${response.status}.`);
  return linesOf(response.body.pipeThrough(new TextDecoderStream(), { signal }));
}

async function* linesOf(text: AsyncIterable<string>): AsyncIterable<string> {
  let unfinished = '';
  for await (const chunk of text) {
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    if (unfinished.length > LONGEST_EVENT) throw new Error('The watch sent an event that is too large.');
    yield* lines.filter(Boolean);
  }
}
