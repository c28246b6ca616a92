import { z } from 'zod';
import { unique } from '#core/machines/collections.ts';
import type { CloudPrices, PriceList } from '../lists.ts';
import { familyOf } from '../traits.ts';
import { dateOf, decimal, FeedError, parsed, priceOrUnknown, typeName, type FeedReader } from './feed.ts';

const net = z.object({ net: decimal }).transform((price) => price.net);
const deprecation = z.object({ unavailable_after: z.string() }).nullish();

const serverType = z.object({
  name: typeName,
  cores: z.number().positive(),
  memory: z.number().positive(),
  architecture: z.enum(['x86', 'arm']),
  deprecation,
  prices: z.array(z.object({ location: z.string(), price_hourly: net, price_monthly: net })),
  locations: z.array(z.object({ name: z.string(), deprecation })).optional(),
});

const pageOfTypes = z.object({
  server_types: z.array(serverType),
  meta: z.object({
    pagination: z.object({ next_page: z.number().nullable(), total_entries: z.number().nullish() }),
  }),
});

const pricing = z.object({ pricing: z.object({ currency: z.string() }) });

type ServerType = z.infer<typeof serverType>;

const MOST_PAGES = 20;

async function readTypes(reader: FeedReader): Promise<{ serverTypes: ServerType[]; date: string }> {
  const serverTypes: ServerType[] = [];
  for (let page = 1; page <= MOST_PAGES; page++) {
    const name = page === 1 ? 'server_types.json' : `server_types-${page}.json`;
    const file = await reader.read({ feed: 'hetznerTypes', file: `hetzner/${name}`, page });
    const { server_types, meta } = parsed(file, pageOfTypes);
    serverTypes.push(...server_types);
    const { next_page, total_entries } = meta.pagination;
    if (next_page !== null) continue;
    if (serverTypes.length >= (total_entries ?? 1)) return { serverTypes, date: file.date };
    throw new FeedError(`${file.origin} ends after ${serverTypes.length} of ${total_entries} server types.`);
  }
  throw new FeedError(`The list of server types does not end within ${MOST_PAGES} pages.`);
}

/** A type that is out of stock for now is still offered; one that is past its last day is not. */
function isSold({ locations, deprecation: everywhere }: ServerType, location: string): boolean {
  const here = locations?.find(({ name }) => name === location);
  if (locations && !here) return false;
  const lastDay = (here ? here.deprecation : everywhere)?.unavailable_after;
  return lastDay === undefined || lastDay > dateOf(new Date());
}

export async function loadHetzner(reader: FeedReader): Promise<CloudPrices> {
  const { serverTypes, date } = await readTypes(reader);
  // Prices are in the account's currency, which only this route names.
  const account = await reader.readIfPresent({ feed: 'hetznerPricing', file: 'hetzner/pricing.json' }, true);
  const currency = account ? parsed(account, pricing).pricing.currency : 'EUR';
  const locations = unique(serverTypes.flatMap(({ prices }) => prices.map(({ location }) => location)));
  return {
    types: serverTypes.map(({ name, cores, memory, architecture }) => ({
      type: name,
      family: familyOf('hetzner', name),
      vcpus: cores,
      memoryGiB: memory,
      architecture: architecture === 'arm' ? 'arm64' : 'amd64',
    })),
    lists: locations.map((region) => ({
      region,
      capacity: 'on-demand',
      source: { name: 'Hetzner Cloud API', date, currency },
      prices: serverTypes.flatMap((type): PriceList['prices'] => {
        const price = type.prices.find(({ location }) => location === region);
        if (!price || !isSold(type, region)) return [];
        const hourly = priceOrUnknown(price.price_hourly);
        return [price.price_monthly ? [type.name, hourly, price.price_monthly] : [type.name, hourly]];
      }),
    })),
  };
}
