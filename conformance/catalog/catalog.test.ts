import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { buildCatalog } from '#providers/catalog/testing/catalog.ts';
import { familyOptions, regionOptions } from '#providers/catalog/options.ts';
import { BUILT_IN_TYPES } from '#providers/catalog/types.ts';
import { readUpstream } from '../upstream.ts';
import { estimateErrors, loadSamples } from './samples.ts';

const readJson = (name) => JSON.parse(readUpstream(name));
const builtIn = (cloud) => BUILT_IN_TYPES.filter((type) => type.cloud === cloud);
const sizeOf = ({ type, vcpus, memoryGiB }) =>
  `${type}: ${vcpus} vCPU, ${Math.round(memoryGiB * 100) / 100} GiB`;

let samples;
let loaded;
beforeAll(async () => {
  samples = await loadSamples();
  loaded = Object.entries(samples).flatMap(([cloud, prices]) => buildCatalog(cloud, prices));
});

const typeNamed = (name) => loaded.find(({ type }) => type === name);
const offerOf = (name, region, capacity = 'on-demand') =>
  typeNamed(name).offers.find((offer) => offer.region === region && offer.capacity === capacity);

describe('the loaders, on samples of the feeds', () => {
  it('read AWS: old families keep their spot price, and Local Zones are left out', () => {
    expect(samples.aws.types).toHaveLength(1322);
    expect(samples.aws.lists.filter(({ capacity }) => capacity === 'spot')).toHaveLength(18);
    expect(offerOf('m8in.8xlarge', 'us-east-1')).toMatchObject({
      hourly: 2.67328,
      source: { date: '2026-08-06', currency: 'USD', estimate: false },
    });
    expect(offerOf('m4.large', 'ap-northeast-1', 'spot').hourly).toBe(0.0445);
    expect(offerOf('m4.large', 'ap-northeast-1').source.estimate).toBe(true);
    expect(offerOf('a1.large', 'us-east-1')).toMatchObject({ confirmed: true, hourly: undefined });
    expect(offerOf('hpc7g.4xlarge', 'us-east-1', 'spot')).toBeUndefined();
    expect(typeNamed('g6e.48xlarge')).toMatchObject({ gpus: 8, accelerator: 'L40S', memoryGiB: 1536 });
  });

  it('read GCP: availability and vCPUs come from the list of regions, not from the prices', () => {
    expect(offerOf('a2-highgpu-1g', 'asia-northeast1')).toMatchObject({
      hourly: 4.049590926,
      source: { date: '2026-07-30' },
    });
    expect(offerOf('a2-highgpu-1g', 'africa-south1')).toBeUndefined();
    expect(offerOf('a4-highgpu-8g', 'us-central1')).toMatchObject({ confirmed: true, hourly: undefined });
    expect(offerOf('c3-standard-192-metal', 'us-central1', 'spot')).toBeUndefined();
    expect(typeNamed('e2-micro').vcpus).toBe(2);
    expect(typeNamed('n1-ultramem-40')).toBeUndefined();
  });

  it('read Azure: sizes get the names that its API uses', () => {
    expect(samples.azure.types).toHaveLength(949);
    expect(
      samples.azure.types.filter(
        ({ type }) => !/^Standard_[A-Z]+\d+(-\d+)?[a-z]*(_[A-Z]\w+)?(_v\d)?$/.test(type),
      ),
    ).toEqual([]);
    expect(offerOf('Standard_D48ads_v6', 'polandcentral').hourly).toBe(3.312);
    expect(offerOf('Standard_D48ads_v6', 'polandcentral', 'spot').hourly).toBe(0.612058);
    expect(offerOf('Standard_D48ads_v6', 'westeurope').confirmed).toBe(false);
    expect(typeNamed('Standard_E16-4ds_v4')).toMatchObject({ vcpus: 4, memoryGiB: 128 });
    expect(typeNamed('Standard_DS12').family).toBe('Ds');
    expect(typeNamed('Standard_NV4as_v4')).toMatchObject({ gpus: 0.13, accelerator: 'MI25' });
  });

  it('read Hetzner: net prices in euros, with the monthly cap', () => {
    expect(samples.hetzner.types).toHaveLength(24);
    expect(offerOf('cx11', 'fsn1')).toBeUndefined();
    expect(offerOf('cx22', 'fsn1')).toMatchObject({
      hourly: 0.0052,
      monthlyCap: 3.29,
      source: { currency: 'EUR' },
    });
    expect(offerOf('cax11', 'ash')).toBeUndefined();
  });
});

describe('the built-in table', () => {
  it("has exactly Cloudfleet's families and regions", () => {
    const enums = readJson('cloudfleet/enums.json');
    const values = (options) =>
      options(['hetzner', 'aws', 'gcp'])
        .map(({ value }) => value)
        .toSorted();
    expect(values(familyOptions)).toEqual(enums['cfke.io/instance-family'].toSorted());
    expect(values(regionOptions)).toEqual(enums['topology.kubernetes.io/region'].toSorted());
  });

  it.each([
    ['aws', 1250],
    ['gcp', 500],
    ['azure', 600],
    ['hetzner', 15],
  ])("has the vCPUs and memory of %s's sample", (cloud, atLeast) => {
    const sampled = new Map(samples[cloud].types.map((type) => [type.type, type]));
    const shared = builtIn(cloud).filter(({ type }) => sampled.has(type));
    expect(shared.length).toBeGreaterThanOrEqual(atLeast);
    expect(shared.map(sizeOf)).toEqual(shared.map(({ type }) => sizeOf(sampled.get(type))));
  });

  it("has the Spot Advisor's sizes for the old AWS families that the price feed omits", () => {
    const advised = readJson('catalog/aws/spot-advisor-data.json').instance_types;
    const priced = new Set(samples.aws.types.map(({ type }) => type));
    const old = builtIn('aws').filter(({ type }) => !priced.has(type) && type in advised);
    expect(old.length).toBeGreaterThan(35);
    expect(old.map(sizeOf)).toEqual(
      old.map(({ type }) => sizeOf({ type, vcpus: advised[type].cores, memoryGiB: advised[type].ram_gb })),
    );
  });

  // The price feeds of AWS, GCP and Azure have no architecture, so these few records are all there is to check.
  it('has the architecture of every sampled type that states one', () => {
    const vantage = readJson('catalog/aws/vantage-one-instance.json');
    const stated = new Map([
      ...readJson('catalog/hetzner/server_types.json').server_types.map(({ name, architecture }) => [
        name,
        architecture,
      ]),
      ...[vantage].flat().map(({ instance_type, arch }) => [instance_type, arch.at(-1)]),
      ...readJson('catalog/azure/resource-skus-eastus.json').value.flatMap(({ name, capabilities }) =>
        capabilities.filter((each) => each.name === 'CpuArchitectureType').map(({ value }) => [name, value]),
      ),
    ]);
    const shared = BUILT_IN_TYPES.filter(({ type }) => stated.has(type));
    expect(new Set(shared.map(({ cloud }) => cloud))).toEqual(new Set(['hetzner', 'aws', 'azure']));
    expect(shared.map(({ type, architecture }) => [type, architecture])).toEqual(
      shared.map(({ type }) => [type, /arm/i.test(stated.get(type)) ? 'arm64' : 'amd64']),
    );
  });

  it.each(['aws', 'gcp', 'azure'])('neither claims nor denies an offer at %s against its sample', (cloud) => {
    const regions = new Set(regionOptions([cloud]).map(({ value }) => value));
    const wrong = buildCatalog(cloud).flatMap(({ type, offers }) =>
      samples[cloud].lists
        .filter(({ region }) => regions.has(region))
        .flatMap(({ region, capacity, prices }) => {
          const offer = offers.find((each) => each.region === region && each.capacity === capacity);
          const isSold = prices.some(([name]) => name === type);
          return (offer ? offer.confirmed && !isSold : isSold) ? [`${type} ${capacity} ${region}`] : [];
        }),
    );
    expect(wrong).toEqual([]);
  });

  it('is as far from the samples as the manual says', () => {
    const manual = readFileSync(new URL('../../docs/machines.md', import.meta.url), 'utf8').replaceAll(
      / +/g,
      ' ',
    );
    const percent = (share) => `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;
    const rows = Object.entries({ aws: 'AWS', gcp: 'GCP', azure: 'Azure' }).flatMap(([cloud, title]) =>
      ['on-demand', 'spot'].map((capacity) => {
        const { prices, median, p90, worst } = estimateErrors(cloud, samples[cloud], capacity);
        const cells = [
          `${title} ${capacity}`,
          prices.toLocaleString('en'),
          ...[median, p90, worst.error].map(percent),
        ];
        return `| ${cells.join(' | ')} |`;
      }),
    );
    expect(rows.filter((row) => !manual.includes(row))).toEqual([]);
  });
});
