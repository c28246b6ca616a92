import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { Cloud } from '#core/machines/catalog.ts';
import { checked, parsed } from '#providers/catalog/feeds/feed.ts';
import { cloudPrices, type CloudPrices } from '#providers/catalog/lists.ts';

const FORMAT = 1;

const pricesFile = z.looseObject({ format: z.number() });

/** One file a cloud, so that one cloud's failure touches no other. */
export const pricesPath = (dataDirectory: string, cloud: Cloud): string =>
  join(dataDirectory, 'catalog', `${cloud}.json`);

/** Undefined when nothing has been loaded yet. */
export async function readPrices(path: string): Promise<CloudPrices | undefined> {
  const text = await readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (text === undefined) return undefined;
  const content = parsed({ origin: path, text }, pricesFile);
  if (content.format > FORMAT) {
    throw new Error(`${path} has format ${content.format}, from a later release of Fleetform.`);
  }
  return checked(path, cloudPrices, content);
}

/** A reader sees the old file or the new one, never a part, even if this process is killed. */
export async function writePrices(path: string, prices: CloudPrices): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    const file = await open(temporary, 'w');
    await file
      .writeFile(JSON.stringify({ format: FORMAT, ...prices }))
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
