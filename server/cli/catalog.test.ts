import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { FEEDS } from '#providers/catalog/feeds/feed.ts';
import { createLog } from '#server/base/log.ts';
import { Catalog } from '#server/state/catalog/catalog.ts';
import {
  HETZNER_TYPES,
  hetznerPage,
  hetznerType,
  madeUpFeeds,
  writeFeeds,
} from '#server/state/catalog/testing/feeds.ts';
import { run } from './catalog.ts';

let root;
let data;
let printed;
let warnings;
let catalog;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'fleetform-catalog-'));
  data = join(root, 'data');
  printed = '';
  warnings = [];
  vi.useFakeTimers({ toFake: ['performance'] });
  catalog = new Catalog(
    data,
    createLog({ destination: { write: (line) => warnings.push(line) } }, () => []),
  );
  for (const stream of [process.stdout, process.stderr]) {
    vi.spyOn(stream, 'write').mockImplementation((text) => Boolean((printed += text)));
  }
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  rmSync(root, { recursive: true });
});

const loadFiles = (files, more) =>
  run({ data, from: writeFeeds(mkdtempSync(join(root, 'feeds-')), files), ...more });
const stored = (cloud) => readFileSync(join(data, 'catalog', `${cloud}.json`), 'utf8');
const offerOf = async (type, region, capacity = 'on-demand') => {
  vi.advanceTimersByTime(1000);
  return (await catalog.offerFinder())(type, region, capacity);
};

describe('catalog update --from', () => {
  it('gives a running gateway exact prices, and leaves estimates in the regions that it has none for', async () => {
    expect((await offerOf('m5.large', 'eu-central-1')).source.estimate).toBe(true);
    await loadFiles(madeUpFeeds());
    expect(await offerOf('m5.large', 'eu-central-1')).toMatchObject({
      hourly: 0.5,
      source: { date: '2026-10-01', estimate: false },
    });
    expect((await offerOf('m5.large', 'eu-central-1', 'spot')).hourly).toBe(0.0009);
    expect((await offerOf('n2-standard-4', 'us-east1')).hourly).toBe(0.5);
    expect((await offerOf('standard_d4ds_v4', 'westeurope')).hourly).toBe(0.5);
    expect(await offerOf('Standard_D4ds_v4', 'westeurope', 'spot')).toBeUndefined();
    expect((await offerOf('m5.large', 'us-east-1')).source.estimate).toBe(true);
    expect(printed).toContain('  read aws/spot.json\n');
    expect(printed).toContain('on-demand prices for 1 region, spot prices for 1 region.');
  });

  it('is looked for once a second, and not at each request', async () => {
    await offerOf('m5.large', 'eu-central-1');
    await loadFiles(madeUpFeeds());
    expect((await catalog.offerFinder())('m5.large', 'eu-central-1', 'on-demand').source.estimate).toBe(true);
    expect((await offerOf('m5.large', 'eu-central-1')).source.estimate).toBe(false);
  });

  it.each([
    ['with commas', (text) => text.replaceAll(';', ', ')],
    ['with tabs and a lower-case header', (text) => text.replaceAll(';', '\t').replace('NAME', 'name')],
    ['with blank rows', (text) => text.replace('\n', '\n  \n;;;;;\n')],
    ['as UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('reads a table that was saved again %s', async (_, save) => {
    const feeds = madeUpFeeds();
    const table = 'gcp/machinetyperegion.csv';
    await loadFiles({ ...feeds, [table]: save(feeds[table]) }, { cloud: ['gcp'] });
    expect((await offerOf('a2-highgpu-1g', 'us-east1')).hourly).toBe(0.5);
  });

  const half = (text) => text.slice(0, text.lastIndexOf('\n', text.length / 2) + 1 || text.length / 2);
  const fewRows = (text) => {
    const feed = JSON.parse(text);
    feed.regions['EU (Frankfurt)'] = Object.fromEntries(
      Object.entries(feed.regions['EU (Frankfurt)']).slice(0, 50),
    );
    return JSON.stringify({ ...feed });
  };
  it.each([
    ['aws/ondemand-eu-central-1.json', half, 'is cut short or is not JSON'],
    [
      'gcp/machinetyperegion.csv',
      (text) => text.replace('\n', '\n**'),
      'line 2, is not in the expected form (NAME',
    ],
    ['gcp/machinetyperegion.csv', (text) => `Prices\n${text}`, 'first line must name the columns'],
    ['gcp/machinetyperegion.csv', (text) => `${text.trimEnd()}\nTotal;9;;9;;\n`, 'ZONE: expected a region'],
    ['aws/ondemand-eu-central-1.json', fewRows, 'for 50 types in eu-central-1'],
    ['aws/ondemand-eu-central-1.json', (text) => text.replace('"price"', '"cost"'), 'price: Invalid input'],
    [
      'aws/ondemand-eu-central-1.json',
      (text) => text.replace('EU (Frankfurt)', 'EU (Paris)'),
      'no prices for EU (Frankfurt)',
    ],
    ['aws/ondemand-eu-central-1.json', () => undefined, 'No region has on-demand prices'],
    ['aws/spot.json', () => undefined, 'spot.json is missing'],
    ['aws/spot.json', (text) => text.replaceAll('linux', 'unix'), 'spot prices for 0 types'],
    ['gcp/pricing.yml', half, 'may be cut short'],
    ['gcp/pricing.yml', (text) => text.replaceAll('hour:', 'hourly:'), 'no hourly price for most types'],
    ['gcp/machinetyperegion.csv', half, 'may be cut short'],
    ['gcp/machinetyperegion.csv', (text) => text.replace('ZONE', 'REGION'), 'not in the expected form'],
    ['azure/calculator-europe-west.json', () => '<html>Blocked</html>', 'is not JSON'],
    [
      'azure/calculator-europe-west.json',
      (text) => text.replaceAll('perhour', 'hourly'),
      'for 0 types in westeurope',
    ],
    [
      'hetzner/server_types.json',
      () => hetznerPage(HETZNER_TYPES, { total_entries: 40 }),
      'ends after 25 of 40',
    ],
    [
      'hetzner/server_types.json',
      () => hetznerPage(HETZNER_TYPES, { next_page: 2 }),
      'server_types-2.json is missing',
    ],
  ])('keeps the previous data when %s is damaged (%#)', async (file, damage, words) => {
    const [cloud] = file.split('/');
    await loadFiles(madeUpFeeds(), { cloud: [cloud] });
    const before = stored(cloud);
    const files = madeUpFeeds(0.7);
    await expect(
      loadFiles({ ...files, [file]: damage(files[file]) }, { cloud: [cloud] }),
    ).rejects.toMatchObject({ exitCode: 1 });
    expect(printed).toContain(words);
    expect(stored(cloud)).toBe(before);
  });

  it('refuses a configuration file that does not exist', async () => {
    await expect(loadFiles(madeUpFeeds(), { config: join(root, 'absent.yaml') })).rejects.toMatchObject({
      exitCode: 2,
    });
  });

  it('stores the other clouds when one fails', async () => {
    await expect(loadFiles({ ...madeUpFeeds(), 'aws/spot.json': '' })).rejects.toThrow('Not updated: AWS.');
    expect(readdirSync(join(data, 'catalog'))).toEqual(['azure.json', 'gcp.json', 'hetzner.json']);
  });

  it('refuses a folder that is missing or holds no feeds', async () => {
    await expect(run({ data, from: join(root, 'nowhere') })).rejects.toMatchObject({ exitCode: 2 });
    await expect(loadFiles({})).rejects.toMatchObject({
      exitCode: 1,
      message: expect.stringContaining('holds no feeds'),
    });
  });

  it("mends a damaged store, which the gateway warns of meanwhile, but leaves a later release's alone", async () => {
    writeFeeds(data, { 'catalog/aws.json': '{"format": 1, "ty', 'catalog/gcp.json': '{"format": 2}' });
    expect((await offerOf('m5.large', 'eu-central-1')).source.estimate).toBe(true);
    expect(warnings).toHaveLength(2);
    await expect(loadFiles(madeUpFeeds())).rejects.toThrow('Not updated: GCP.');
    expect(printed).toContain('from a later release');
    expect(stored('gcp')).toBe('{"format": 2}');
    expect((await offerOf('m5.large', 'eu-central-1')).hourly).toBe(0.5);
  });
});

describe('catalog update, from a mirror', () => {
  const TOKEN = 'made-up-hetzner-token';

  /** Serves `files` by path and query. Every feed points here, so that none keeps its real address. */
  async function mirror(files) {
    const requests = [];
    const server = createServer(({ url, headers }, response) => {
      requests.push({ url, authorization: headers.authorization });
      const reply = files[url] ?? 404;
      response.writeHead(typeof reply === 'number' ? reply : 200, {
        'Last-Modified': 'Thu, 01 Oct 2026 10:00:00 GMT',
      });
      response.end(typeof reply === 'number' ? '' : reply);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const address = (name) =>
      `http://127.0.0.1:${server.address().port}/${name}${FEEDS[name].includes('{region}') ? '/{region}' : ''}`;
    const feeds = Object.fromEntries(Object.keys(FEEDS).map((name) => [name, address(name)]));
    const config = join(root, 'fleetform.yaml');
    writeFileSync(config, JSON.stringify({ catalog: { hetznerToken: TOKEN, feeds } }));
    return { config, requests };
  }

  const awsRoutes = (files) => ({
    '/awsLocations': files['aws/locations.json'],
    '/awsSpot': files['aws/spot.json'],
    '/awsOnDemand/EU%20(Frankfurt)': files['aws/ondemand-eu-central-1.json'],
  });

  it("follows Hetzner's pages, uses the account's currency, and sends its token to no other feed", async () => {
    const ended = { deprecation: { unavailable_after: '2025-01-01T00:00:00Z' } };
    const late = hetznerType('cx99', {
      locations: [
        { name: 'fsn1', available: false },
        { name: 'ash', ...ended },
      ],
    });
    const { config, requests } = await mirror({
      ...awsRoutes(madeUpFeeds()),
      '/hetznerTypes?page=1': hetznerPage(HETZNER_TYPES, { next_page: 2 }),
      '/hetznerTypes?page=2': hetznerPage([late], { total_entries: 26 }),
      '/hetznerPricing': JSON.stringify({ pricing: { currency: 'USD' } }),
    });
    await run({ config, data, cloud: ['hetzner', 'aws'] });
    expect(await offerOf('cx99', 'fsn1')).toMatchObject({
      monthlyCap: 12.48,
      source: { currency: 'USD', date: '2026-10-01' },
    });
    expect(await offerOf('cx99', 'ash')).toBeUndefined();
    expect((await offerOf('cx23', 'hel1')).hourly).toBeUndefined();
    expect(requests.filter(({ authorization }) => authorization).map(({ url }) => url)).toEqual([
      '/hetznerTypes?page=1',
      '/hetznerTypes?page=2',
      '/hetznerPricing',
    ]);
    expect(printed + stored('hetzner')).not.toContain(TOKEN);
  });

  it.each([404, 503])("fails a cloud when one region's feed answers %i", async (status) => {
    const { config } = await mirror({ ...awsRoutes(madeUpFeeds()), '/awsOnDemand/EU%20(Frankfurt)': status });
    await expect(run({ config, data, cloud: ['aws'] })).rejects.toMatchObject({ exitCode: 1 });
    expect(printed).toContain(`/awsOnDemand/EU%20(Frankfurt) answered ${status}.`);
  });

  it('refuses a feed name that it does not know, before fetching anything', async () => {
    const { config, requests } = await mirror({});
    writeFileSync(
      config,
      readFileSync(config, 'utf8').replace('"feeds":{', '"feeds":{"amazon":"http://127.0.0.1/",'),
    );
    await expect(run({ config, data })).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining('"amazon"'),
    });
    expect(requests).toEqual([]);
  });
});
