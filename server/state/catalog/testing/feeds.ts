import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { BUILT_IN_TYPES } from '#providers/catalog/types.ts';

const typesAt = (cloud) => BUILT_IN_TYPES.filter((type) => type.cloud === cloud);
const keyed = (types, entryOf) => Object.fromEntries(types.map(entryOf));

export function hetznerType(name, more) {
  const price = (location) => ({
    location,
    price_hourly: { net: '0.0200' },
    price_monthly: { net: '12.48' },
  });
  return { name, cores: 2, memory: 4, architecture: 'x86', prices: ['fsn1', 'ash'].map(price), ...more };
}

export const hetznerPage = (serverTypes, pagination) =>
  JSON.stringify({ server_types: serverTypes, meta: { pagination: { next_page: null, ...pagination } } });

export const HETZNER_TYPES = typesAt('hetzner').map(({ type }) => hetznerType(type));

/** Made-up feeds in the real formats, by file name: one region a cloud, and one price for every type. */
export function madeUpFeeds(price = 0.5) {
  const [aws, gcp, azure] = ['aws', 'gcp', 'azure'].map(typesAt);
  const spotColumns = [{ name: 'linux', prices: { USD: '9.0E-4' } }];
  const spotSizes = aws.map(({ type }) => ({ size: type, valueColumns: spotColumns }));
  return {
    'aws/locations.json': JSON.stringify({
      a: { name: 'EU (Frankfurt)', code: 'eu-central-1', type: 'AWS Region' },
    }),
    'aws/spot.json': JSON.stringify({
      config: { regions: [{ region: 'eu-central-1', instanceTypes: [{ sizes: spotSizes }] }] },
    }),
    'aws/ondemand-eu-central-1.json': JSON.stringify({
      manifest: { hawkFilePublicationDate: '2026-10-01T00:00:00Z', currencyCode: 'USD' },
      regions: {
        'EU (Frankfurt)': keyed(aws, ({ type, vcpus, memoryGiB }) => [
          type,
          { 'Instance Type': type, vCPU: `${vcpus}`, Memory: `${memoryGiB} GiB`, price: `${price}` },
        ]),
      },
    }),
    'gcp/machinetyperegion.csv': [
      'NAME;CPUS;SHARED_CPU;MEMORY_GB;DEPRECATED;ZONE',
      ...gcp.map(({ type, vcpus, memoryGiB }) => `${type};${vcpus};False;${memoryGiB};;us-east1`).toSorted(),
    ].join('\n'),
    'gcp/pricing.yml': stringify({
      about: { timestamp: 1_790_000_000 },
      compute: {
        instance: keyed(gcp, ({ type }) => [type, { cost: { 'us-east1': { hour: price, hour_spot: 0.1 } } }]),
      },
      region: { 'us-east1': {} },
    }),
    'azure/calculator-regions.json': JSON.stringify([
      { regions: [{ slug: 'europe-west', displayName: 'West Europe' }] },
    ]),
    'azure/calculator-europe-west.json': JSON.stringify({
      responseTime: '2026-10-01T00:00:00Z',
      resources: keyed(azure, ({ type }, index) => [
        index,
        type.replace('Standard_', '').replaceAll('_', ' '),
      ]),
      offers: keyed(azure, ({ family, vcpus, memoryGiB }, index) => [
        `linux-${index}-standard`,
        {
          cores: vcpus,
          ram: memoryGiB,
          series: family,
          prices: { perhour: { 'europe-west': { value: price } } },
        },
      ]),
    }),
    'hetzner/server_types.json': hetznerPage(HETZNER_TYPES),
  };
}

export function writeFeeds(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (text !== undefined) writeFileSync(join(folder, name), text);
  }
  return folder;
}
