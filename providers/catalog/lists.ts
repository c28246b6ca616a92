import { z } from 'zod';

const positive = z.number().positive();

/** Everything that one region sells under one capacity type: a type that it lacks is not offered there. */
const priceList = z.object({
  region: z.string().min(1),
  capacity: z.enum(['on-demand', 'spot']),
  source: z.object({ name: z.string(), date: z.iso.date(), currency: z.string().regex(/^[A-Z]{3}$/) }),
  /** Type, hourly price (null when unknown), and the cap on a month where there is one. */
  prices: z.array(z.tuple([z.string(), positive.nullable(), positive.optional()])),
});

const loadedType = z.object({
  type: z.string().min(1),
  family: z.string().min(1),
  vcpus: positive,
  memoryGiB: positive,
  gpus: positive.optional(),
  accelerator: z.string().optional(),
  architecture: z.enum(['amd64', 'arm64']).optional(),
});

/** What one cloud's feeds come to. */
export const cloudPrices = z.object({ types: z.array(loadedType), lists: z.array(priceList) });

export type PriceList = z.infer<typeof priceList>;
export type LoadedType = z.infer<typeof loadedType>;
export type CloudPrices = z.infer<typeof cloudPrices>;

export const listKey = ({ region, capacity }: Pick<PriceList, 'region' | 'capacity'>): string =>
  `${capacity} ${region}`;
