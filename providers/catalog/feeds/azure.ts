import { z } from 'zod';
import { own } from '#core/json.ts';
import { regionsOf } from '../facts/regions.ts';
import type { CloudPrices, LoadedType, PriceList } from '../lists.ts';
import { azureKey } from '../traits.ts';
import {
  checked,
  FeedError,
  parsed,
  priceOrUnknown,
  timestamp,
  type FeedReader,
  type FeedText,
} from './feed.ts';

const geographies = z.array(
  z.object({ regions: z.array(z.object({ slug: z.string(), displayName: z.string() })) }),
);

const calculator = z.object({
  responseTime: timestamp,
  offers: z.record(z.string(), z.unknown()),
  resources: z.record(z.string(), z.string()),
});

const byRegion = z.record(z.string(), z.object({ value: z.number().nonnegative() })).optional();

const offer = z.object({
  cores: z.number().positive(),
  ram: z.number().positive(),
  series: z.string(),
  gpu: z.string().optional(),
  prices: z.object({ perhour: byRegion, perhourspot: byRegion }),
});

/** The name that Azure's API uses. Most constrained sizes have no display name, only a key: `e16-4ds-v4`. */
function sizeName(key: string, displayName: string | undefined): string {
  const spelt =
    displayName?.trim().replace(/^D(\d+)s$/, 'DS$1') ??
    key
      .replace(/^[a-z]+/, (family) => family.toUpperCase())
      .replace(/-?(v\d+)$/, ' $1')
      .replace(/-(?=[a-z])/, '');
  return `Standard_${spelt.replaceAll(' ', '_')}`;
}

/** From free text: "1X T4", "1/6X A10", "1/4th MI25 (4GB VRAM)", "8x 80GB A100 (NVlink)". */
function gpuOf(text: string | undefined): Pick<LoadedType, 'gpus' | 'accelerator'> {
  const [, count, parts = '1', model] = /^(\d+)(?:\/(\d+))?\S*\s+(?:\d+GB\s+)?(\w+)/.exec(text ?? '') ?? [];
  if (count === undefined) return {};
  return { gpus: Number((Number(count) / Number(parts)).toFixed(2)), accelerator: model };
}

function regionPrices(file: FeedText, slug: string, region: string): CloudPrices {
  const { responseTime: date, offers, resources } = parsed(file, calculator);
  const sizes = Object.entries(offers).flatMap(([name, value]) => {
    const key = /^linux-(.+)-standard$/.exec(name)?.[1];
    if (key === undefined) return [];
    const { cores, ram, series, gpu, prices } = checked(`${file.origin}, offer ${name},`, offer, value);
    const type = sizeName(key, own(resources, key));
    return {
      type: { type, family: series, vcpus: cores, memoryGiB: ram, ...gpuOf(gpu) },
      'on-demand': own(prices.perhour, slug)?.value,
      spot: own(prices.perhourspot, slug)?.value,
    };
  });
  const list = (capacity: PriceList['capacity']): PriceList => ({
    region,
    capacity,
    source: { name: 'Azure pricing calculator', date, currency: 'USD' },
    prices: sizes
      .filter((size) => size[capacity] !== undefined)
      .map((size) => [size.type.type, priceOrUnknown(size[capacity])]),
  });
  return { types: sizes.map(({ type }) => type), lists: [list('on-demand'), list('spot')] };
}

export async function loadAzure(reader: FeedReader): Promise<CloudPrices> {
  const index = await reader.read({ feed: 'azureRegions', file: 'azure/calculator-regions.json' });
  const parts: CloudPrices[] = [];
  for (const { slug, displayName } of parsed(index, geographies).flatMap(({ regions }) => regions)) {
    const region = azureKey(displayName);
    const request = { feed: 'azurePrices', file: `azure/calculator-${slug}.json`, region: slug } as const;
    const file = await reader.readIfPresent(request, regionsOf('azure').includes(region));
    if (file) parts.push(regionPrices(file, slug, region));
  }
  const types = parts.flatMap((part) => part.types);
  if (types.length === 0)
    throw new FeedError('No region has prices for Linux (azure/calculator-REGION.json).');
  return { types, lists: parts.flatMap(({ lists }) => lists) };
}
