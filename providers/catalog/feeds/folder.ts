import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText } from '#core/decode.ts';
import { dateOf, FeedError, MOST_FEED_BYTES, type FeedReader, type FeedText } from './feed.ts';

async function readCopy(path: string): Promise<FeedText | undefined> {
  try {
    const status = await stat(path);
    if (!status.isFile()) throw new Error('it is not a file');
    if (status.size > MOST_FEED_BYTES) throw new Error('it is far larger than any feed');
    const text = decodeText(await readFile(path));
    return { origin: path, text, date: dateOf(status.mtime) };
  } catch (cause) {
    if (!(cause instanceof Error)) throw cause;
    if ('code' in cause && cause.code === 'ENOENT') return undefined;
    throw new FeedError(`${path} cannot be read: ${cause.message}.`, { cause });
  }
}

/** Reads saved copies of the feeds. */
export function folderReader(folder: string, onRead: (name: string) => void = () => {}): FeedReader {
  async function readIfPresent({ file }: { file: string }): Promise<FeedText | undefined> {
    const copy = await readCopy(join(folder, file));
    if (copy) onRead(file);
    return copy;
  }
  return {
    readIfPresent,
    async read(request) {
      const copy = await readIfPresent(request);
      if (!copy) throw new FeedError(`${join(folder, request.file)} is missing.`);
      return copy;
    },
  };
}
