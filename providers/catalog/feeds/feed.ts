import { z } from 'zod';

/** Each feed's address. `{region}` is filled in with the name that the feed has for a region. */
export const FEEDS = {
  awsLocations: 'https://b0.p.awsstatic.com/locations/1.0/aws/current/locations.json',
  awsOnDemand:
    'https://b0.p.awsstatic.com/pricing/2.0/meteredUnitMaps/ec2/USD/current/ec2-ondemand-without-sec-sel/{region}/Linux/index.json',
  awsSpot: 'https://website.spot.ec2.aws.a2z.com/spot.json',
  gcpPrices:
    'https://raw.githubusercontent.com/Cyclenerd/google-cloud-pricing-cost-calculator/master/pricing.yml',
  gcpRegions:
    'https://raw.githubusercontent.com/Cyclenerd/google-cloud-pricing-cost-calculator/master/tools/machinetyperegion.csv',
  azureRegions: 'https://azure.microsoft.com/api/v2/pricing/calculator/regions/',
  azurePrices: 'https://azure.microsoft.com/api/v4/pricing/virtual-machines/calculator/{region}/',
  hetznerTypes: 'https://api.hetzner.cloud/v1/server_types',
  hetznerPricing: 'https://api.hetzner.cloud/v1/pricing',
};

export type FeedName = keyof typeof FEEDS;

export const MOST_FEED_BYTES = 64 * 1024 * 1024;

export interface FeedRequest {
  feed: FeedName;
  /** What a copy of it is called, under the folder that `--from` names. */
  file: string;
  region?: string;
  page?: number;
}

export interface FeedText {
  /** The file or address, for messages. */
  origin: string;
  text: string;
  /** When it was last modified, for a feed that carries no date of its own. */
  date: string;
}

/** Where feeds come from: the network or a folder. */
export interface FeedReader {
  read(request: FeedRequest): Promise<FeedText>;
  /** Undefined for what this reader may lack. A region that is `expected` may be missing only from a folder. */
  readIfPresent(request: FeedRequest, expected: boolean): Promise<FeedText | undefined>;
}

/** A feed that cannot be used. The message says which, and why. */
export class FeedError extends Error {
  override readonly name = 'FeedError';
}

export function checked<Value>(origin: string, shape: z.ZodType<Value>, value: unknown): Value {
  const parsed = shape.safeParse(value);
  if (parsed.success) return parsed.data;
  const [fault] = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw new FeedError(`${origin} is not in the expected form (${fault}).`);
}

export function parsed<Value>(
  { origin, text }: Omit<FeedText, 'date'>,
  shape: z.ZodType<Value>,
  format = 'JSON',
  parse: (text: string) => unknown = JSON.parse,
): Value {
  let value: unknown;
  try {
    value = parse(text);
  } catch (cause) {
    if (cause instanceof FeedError) throw cause;
    const [detail] = String(cause instanceof Error ? cause.message : cause).split('\n');
    throw new FeedError(`${origin} is cut short or is not ${format} (${detail}).`, { cause });
  }
  return checked(origin, shape, value);
}

/** A number written as text: "0.0960000000", "9.0E-4". */
export const decimal = z
  .string()
  .regex(/^\d+(\.\d+)?(e[+-]?\d+)?$/i, 'expected a number')
  .transform(Number);

export const typeName = z.string().regex(/^[\w.-]+$/, 'expected the name of a machine type');

export const dateOf = (moment: Date): string => moment.toISOString().slice(0, 10);

export const timestamp = z.iso.datetime({ offset: true }).transform((text) => text.slice(0, 10));

/** A feed writes zero for a price that it does not have. */
export const priceOrUnknown = (price: number | undefined): number | null => price || null;
