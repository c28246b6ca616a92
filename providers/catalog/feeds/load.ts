import type { Cloud } from '#core/machines/catalog.ts';
import { cloudPrices, type CloudPrices } from '../lists.ts';
import { loadAws } from './aws.ts';
import { loadAzure } from './azure.ts';
import { checked, type FeedReader } from './feed.ts';
import { loadGcp } from './gcp.ts';
import { loadHetzner } from './hetzner.ts';

const LOADERS: Record<Cloud, (reader: FeedReader) => Promise<CloudPrices>> = {
  aws: loadAws,
  gcp: loadGcp,
  azure: loadAzure,
  hetzner: loadHetzner,
};

/** All of one cloud's feeds, or a `FeedError`. What comes back is fit to be stored and read again. */
export async function loadCloud(cloud: Cloud, reader: FeedReader): Promise<CloudPrices> {
  const { types, lists } = await LOADERS[cloud](reader);
  const once = new Map(types.map((type) => [type.type, type]));
  return checked('What the feeds hold', cloudPrices, { types: [...once.values()], lists });
}
