import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { counted } from '#core/form/words.ts';
import { CLOUD_TITLES, CLOUDS, type Cloud } from '#core/machines/catalog.ts';
import { unique } from '#core/machines/collections.ts';
import { FEEDS, type FeedReader } from '#providers/catalog/feeds/feed.ts';
import { folderReader } from '#providers/catalog/feeds/folder.ts';
import { networkReader } from '#providers/catalog/feeds/network.ts';
import type { CloudPrices } from '#providers/catalog/lists.ts';
import { updateCloud } from '#server/state/catalog/update.ts';
import { loadConfig } from '#server/base/config/load.ts';
import { DEFAULT_DATA_DIRECTORY } from '#server/base/config/schema.ts';
import { messageOf } from '#server/base/errors.ts';
import { invalidInput, wrongUsage } from './exit.ts';

export interface CatalogOptions {
  config?: string;
  data?: string;
  from?: string;
  cloud?: Cloud[];
}

interface Origin {
  reader: FeedReader;
  /** Why this cloud is passed over, if it is. */
  lack(cloud: Cloud): string | undefined;
}

const say = (line: string): void => void process.stdout.write(`${line}\n`);
const sayRead = (name: string): void => say(`  read ${name}`);

function fromFolder(folder: string): Origin {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw wrongUsage(`--from ${folder}: there is no such folder.`);
  }
  if (!CLOUDS.some((cloud) => existsSync(join(folder, cloud)))) {
    throw invalidInput(`${folder} holds no feeds. They go in a folder for each cloud: ${CLOUDS.join(', ')}.`);
  }
  return {
    reader: folderReader(folder, sayRead),
    lack: (cloud) => (existsSync(join(folder, cloud)) ? undefined : `there is no ${join(folder, cloud)}`),
  };
}

function fromNetwork(file: string | undefined): Origin {
  const { feeds = {}, hetznerToken } = file === undefined ? {} : loadConfig(file, ['catalog']).catalog;
  const unknown = Object.keys(feeds).find((name) => !Object.hasOwn(FEEDS, name));
  if (unknown !== undefined) {
    throw wrongUsage(`${file}: catalog.feeds: "${unknown}" is not one of ${Object.keys(FEEDS).join(', ')}.`);
  }
  const canAskHetzner = hetznerToken !== undefined || 'hetznerTypes' in feeds;
  return {
    reader: networkReader({ feeds, hetznerToken, onRead: sayRead }),
    lack: (cloud) =>
      cloud === 'hetzner' && !canAskHetzner ? 'its API needs catalog.hetznerToken in --config' : undefined,
  };
}

function summaryOf({ types, lists }: CloudPrices): string {
  const regionsWith = (capacity: string): number => lists.filter((list) => list.capacity === capacity).length;
  const coverage = unique(lists.map(({ capacity }) => capacity)).map(
    (capacity) => `${capacity} prices for ${counted(regionsWith(capacity), 'region')}`,
  );
  return [counted(types.length, 'type'), ...coverage].join(', ');
}

export async function run({ config, data, from, cloud: wanted }: CatalogOptions): Promise<void> {
  const dataDirectory = resolve(data ?? DEFAULT_DATA_DIRECTORY);
  // Files need no configuration, but one that is named must at least exist.
  if (from !== undefined && config !== undefined && !existsSync(config))
    throw wrongUsage(`--config ${config}: there is no such file.`);
  const origin = from === undefined ? fromNetwork(config) : fromFolder(from);
  const failed: string[] = [];
  for (const cloud of wanted ?? CLOUDS) {
    const title = CLOUD_TITLES[cloud];
    const lack = origin.lack(cloud);
    if (lack !== undefined) {
      say(`${title}: skipped, since ${lack}.`);
      if (wanted) failed.push(title);
      continue;
    }
    say(`${title}: loading`);
    try {
      say(`${title}: stored ${summaryOf(await updateCloud(dataDirectory, cloud, origin.reader))}.`);
    } catch (error) {
      process.stderr.write(`${title}: failed. ${messageOf(error)}\n`);
      failed.push(title);
    }
  }
  if (failed.length > 0)
    throw invalidInput(`Not updated: ${failed.join(', ')}. The previous data stays in use.`);
  say(`Done. A gateway that uses ${dataDirectory} picks the prices up without a restart.`);
}
