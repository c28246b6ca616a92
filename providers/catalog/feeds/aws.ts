import { z } from 'zod';
import { regionsOf } from '../facts/regions.ts';
import type { CloudPrices, LoadedType, PriceList } from '../lists.ts';
import { familyOf } from '../traits.ts';
import {
  decimal,
  FeedError,
  parsed,
  priceOrUnknown,
  timestamp,
  typeName,
  type FeedReader,
  type FeedText,
} from './feed.ts';

const locations = z.record(z.string(), z.object({ name: z.string(), code: z.string(), type: z.string() }));

const onDemandRow = z.object({
  'Instance Type': typeName,
  vCPU: decimal,
  Memory: z.string().regex(/^[\d,.]+ GiB$/, 'expected GiB'),
  price: decimal,
});

const onDemandFeed = z.object({
  manifest: z.object({ hawkFilePublicationDate: timestamp, currencyCode: z.string() }),
  regions: z.record(z.string(), z.record(z.string(), onDemandRow)),
});

const spotColumn = z.object({
  name: z.string(),
  prices: z.object({
    USD: z.union([
      decimal,
      z
        .string()
        .startsWith('N/A')
        .transform(() => undefined),
    ]),
  }),
});
const spotGroup = z.object({
  sizes: z.array(z.object({ size: typeName, valueColumns: z.array(spotColumn) })),
});
const spotFeed = z.object({
  config: z.object({ regions: z.array(z.object({ region: z.string(), instanceTypes: z.array(spotGroup) })) }),
});

function spotLists(file: FeedText): PriceList[] {
  const source = { name: 'AWS spot price feed', date: file.date, currency: 'USD' };
  return parsed(file, spotFeed).config.regions.map(({ region, instanceTypes }) => ({
    region,
    capacity: 'spot',
    source,
    prices: instanceTypes
      .flatMap(({ sizes }) => sizes)
      .flatMap(({ size, valueColumns }): PriceList['prices'] => {
        const price = valueColumns.find(({ name }) => name === 'linux')?.prices.USD;
        return price === undefined ? [] : [[size, priceOrUnknown(price)]];
      }),
  }));
}

function onDemandPrices(
  file: FeedText,
  region: string,
  name: string,
  spot: PriceList | undefined,
): CloudPrices {
  const { manifest, regions } = parsed(file, onDemandFeed);
  const rows = Object.values(regions[name] ?? {});
  if (rows.length === 0) throw new FeedError(`${file.origin} has no prices for ${name}.`);
  const types = rows.map((row): LoadedType => ({
    type: row['Instance Type'],
    family: familyOf('aws', row['Instance Type']),
    vcpus: row.vCPU,
    memoryGiB: Number.parseFloat(row.Memory.replaceAll(',', '')),
  }));
  // The feed leaves out old families that are still sold, as their spot prices show.
  const prices = new Map<string, number | null>(spot?.prices.map(([type]) => [type, null]));
  for (const row of rows) prices.set(row['Instance Type'], priceOrUnknown(row.price));
  const { hawkFilePublicationDate: date, currencyCode: currency } = manifest;
  const source = { name: 'AWS on-demand price feed', date, currency };
  return { types, lists: [{ region, capacity: 'on-demand', source, prices: [...prices] }] };
}

export async function loadAws(reader: FeedReader): Promise<CloudPrices> {
  const places = parsed(await reader.read({ feed: 'awsLocations', file: 'aws/locations.json' }), locations);
  // Local Zones and Wavelength Zones are listed too.
  const regions = Object.values(places).filter(({ type }) => type === 'AWS Region');
  const spot = spotLists(await reader.read({ feed: 'awsSpot', file: 'aws/spot.json' })).filter((list) =>
    regions.some(({ code }) => code === list.region),
  );
  if (spot.length === 0)
    throw new FeedError('The spot feed and the list of locations have no region in common.');
  const parts: CloudPrices[] = [];
  for (const { code, name } of regions) {
    const request = { feed: 'awsOnDemand', file: `aws/ondemand-${code}.json`, region: name } as const;
    const file = await reader.readIfPresent(request, regionsOf('aws').includes(code));
    if (file)
      parts.push(
        onDemandPrices(
          file,
          code,
          name,
          spot.find(({ region }) => region === code),
        ),
      );
  }
  if (parts.length === 0) throw new FeedError('No region has on-demand prices (aws/ondemand-REGION.json).');
  return {
    types: parts.flatMap(({ types }) => types),
    lists: [...parts.flatMap(({ lists }) => lists), ...spot],
  };
}
