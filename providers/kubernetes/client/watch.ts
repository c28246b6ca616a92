import type { Json, JsonObject } from '#core/json.ts';
import { objectAt, textAt } from '../../kit/read.ts';
import type { Api, Query } from './api.ts';

export interface WatchEvent {
  /** ADDED, MODIFIED, DELETED or BOOKMARK. */
  type: string | undefined;
  object: JsonObject;
}

export interface Watcher {
  query: Query;
  accept?: string;
  signal: AbortSignal;
  onOpen: () => void;
  onEvent: (event: WatchEvent) => void;
}

const WATCH_SECONDS = 300;
/** The server sends a bookmark about once a minute, so a longer silence is a dead connection. */
const SILENCE_MS = 100_000;
/** In characters: several times the largest object that a server stores. */
const LONGEST_EVENT = 8 * 1024 * 1024;
/** A watch that lasted this long was healthy, however it ended. */
export const HEALTHY_MS = 5000;

/**
 * Follows one watch to its end: `expired` when the server can no longer go on from its version (410), and `closed`
 * when its time was up. It rejects when the watch is refused, breaks or falls silent.
 */
export async function watch(api: Api, path: string[], watcher: Watcher): Promise<'expired' | 'closed'> {
  const { query, accept = 'application/json', signal: stopped, onOpen, onEvent } = watcher;
  stopped.throwIfAborted();
  const ended = new AbortController();
  const { signal } = ended;
  const end = (): void => ended.abort();
  const silence = setTimeout(end, SILENCE_MS).unref();
  stopped.addEventListener('abort', end, { signal });
  try {
    const watching = { watch: '1', allowWatchBookmarks: 'true', timeoutSeconds: String(WATCH_SECONDS) };
    const init = { headers: { Accept: accept }, redirect: 'manual', signal } as const;
    const response = await api.transport.fetch(api.url(path, { ...query, ...watching }), init);
    if (!response.ok || !response.body) throw new Error(`The watch was answered with ${response.status}.`);
    onOpen();
    for await (const line of linesOf(response.body.pipeThrough(new TextDecoderStream(), { signal }))) {
      silence.refresh();
      const event = JSON.parse(line) as Json;
      const type = textAt(event, '/type');
      if (type === 'ERROR') return 'expired';
      onEvent({ type, object: objectAt(event, '/object') });
    }
    return 'closed';
  } finally {
    clearTimeout(silence);
    end();
  }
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
