import { outgoingFetch } from '../../kit/network.ts';
import { readCapped } from '../../kit/read-capped.ts';
import { dateOf, FeedError, FEEDS, MOST_FEED_BYTES } from './feed.ts';
import type { FeedName, FeedReader, FeedRequest, FeedText } from './feed.ts';

export interface NetworkOptions {
  /** Other addresses for some of the feeds, such as a mirror's. */
  feeds: Partial<Record<FeedName, string>>;
  hetznerToken?: string;
  onRead: (name: string) => void;
}

const TIMEOUT_MS = 120_000;

const causeOf = (error: unknown): string =>
  error instanceof Error ? (error.cause ? causeOf(error.cause) : error.message) : String(error);

export function networkReader({ feeds, hetznerToken, onRead }: NetworkOptions): FeedReader {
  /** The feed, or the status with which it was refused. */
  async function download({
    feed,
    file,
    region = '',
    page,
  }: FeedRequest): Promise<FeedText | { origin: string; status: number }> {
    const url = new URL((feeds[feed] ?? FEEDS[feed]).replace('{region}', encodeURIComponent(region)));
    if (page !== undefined) url.searchParams.set('page', String(page));
    // A mirror's query string may hold a key.
    const origin = url.origin + url.pathname;
    const token = feed.startsWith('hetzner') ? hetznerToken : undefined;
    try {
      const response = await outgoingFetch(url, {
        signal: AbortSignal.timeout(TIMEOUT_MS),
        ...(token && { headers: { Authorization: `Bearer ${token}` }, redirect: 'manual' }),
      });
      const text = await readCapped(response.body, MOST_FEED_BYTES);
      if (text === undefined) throw new Error('it is far larger than any feed');
      if (response.status !== 200) return { origin, status: response.status };
      onRead(file);
      const modified = Date.parse(response.headers.get('Last-Modified') ?? '') || Date.now();
      return { origin, text, date: dateOf(new Date(modified)) };
    } catch (error) {
      const cause = token ? causeOf(error).replaceAll(token, '…') : causeOf(error);
      throw new FeedError(`${origin} could not be fetched: ${cause}.`);
    }
  }

  const refusal = ({ origin, status }: { origin: string; status: number }): FeedError =>
    new FeedError(`${origin} answered ${status}.`);

  return {
    async read(request) {
      const reply = await download(request);
      if ('status' in reply) throw refusal(reply);
      return reply;
    },
    async readIfPresent(request, expected) {
      const reply = await download(request);
      if (!('status' in reply)) return reply;
      // Object storage answers 403 for a file that it does not have.
      if (!expected && (reply.status === 403 || reply.status === 404)) return undefined;
      throw refusal(reply);
    },
  };
}
