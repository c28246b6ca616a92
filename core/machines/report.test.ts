import { describe, expect, it } from 'vitest';
import { evaluate } from './outcome.ts';
import { compare, report } from './report.ts';
import { DOLLARS, EUROS, machine, offer } from './testing/machines.ts';

const CATALOG = [
  machine({
    type: 'm5.large',
    generation: 5,
    offers: [offer({ capacity: 'spot', hourly: 0.04 }), offer({ hourly: 0.1 })],
  }),
  machine({ type: 'm5.huge', generation: 5, vcpus: 16, memoryGiB: 128, offers: [offer({ hourly: 0.96 })] }),
  machine({ type: 'm6.large', family: 'm6', generation: 6, offers: [offer({ hourly: 0.09 })] }),
  machine({
    type: 'm6g.large',
    family: 'm6g',
    line: 'm#g',
    architecture: 'arm64',
    offers: [offer({ hourly: 0.08 })],
  }),
  machine({ type: 'm1.old', family: 'm1', offers: [offer({ confirmed: false })] }),
  machine({
    type: 'cx',
    cloud: 'hetzner',
    family: 'cx',
    offers: [offer({ hourly: 0.5, monthlyCap: 300, source: EUROS })],
  }),
];

const field = (facet, values) => ({
  facet,
  title: facet,
  path: `/${facet}`,
  values,
  write: (value) => [{ path: `/${facet}`, value }],
});
const outcome = (constraints, more) =>
  evaluate(CATALOG, { clouds: ['aws', 'hetzner'], constraints, notApplied: [], ...more });
const reportOn = (constraints, more) => report(outcome(constraints, more), { offset: 0, limit: 10 });
const limit = (amount, unit = 'vCPU') => ({ limit: { path: '/limit', amount, unit } });

describe('prices', () => {
  it('lists the cheapest first within each currency, and the unpriced last', () => {
    const types = reportOn([]).items.map(({ type }) => type);
    expect(types).toEqual(['cx', 'm5.large', 'm6g.large', 'm6.large', 'm5.huge', 'm1.old']);
  });

  it('tells an unknown price from what is not offered and from what is not allowed', () => {
    const old = (constraints) => reportOn([field('family', ['m1']), ...constraints]);
    expect(old([])).toMatchObject({ unconfirmed: 1, prices: [] });
    expect(old([]).items[0]).toMatchObject({
      onDemand: 'unknown',
      spot: 'not-offered',
      regions: [],
      unconfirmedRegions: ['north'],
    });
    expect(old([field('capacity', ['on-demand'])]).items[0].spot).toBe('not-allowed');
  });

  it('gives each currency its own figures, and keeps to a monthly cap', () => {
    const [euros, dollars] = reportOn([], limit(16)).prices;
    expect(euros).toMatchObject({ currency: 'EUR', monthly: { low: 2400, high: 2400 } });
    expect(dollars.perVcpu).toMatchObject({
      type: 'm5.large',
      capacity: 'spot',
      hourly: 0.02,
      date: '2026-08-06',
    });
    expect(dollars.perGiB).toMatchObject({ type: 'm5.large', hourly: 0.005 });
    expect(dollars.monthly.low).toBeCloseTo(0.02 * 16 * 730);
    expect(dollars.monthly.high).toBeCloseTo(0.96 * 730);
  });

  it('costs a limit with the types that fit under it', () => {
    const monthly = (...stated) => reportOn([field('family', ['m5'])], limit(...stated)).prices[0].monthly;
    expect(monthly(4).high).toBeCloseTo(0.1 * 2 * 730);
    expect(monthly(3, 'nodes').high).toBeCloseTo(0.96 * 3 * 730);
    expect(monthly(0)).toEqual({ low: 0, high: 0 });
    expect(monthly(1)).toBeUndefined();
  });
});

describe('advice', () => {
  it('measures each saving against a machine of the same size', () => {
    const { savings } = reportOn([
      field('family', ['m5']),
      field('architecture', ['amd64']),
      field('capacity', ['on-demand']),
    ]);
    expect(savings.map(({ label, percent, example }) => [label, percent, example.to.type])).toEqual([
      ['Allow spot', 60, 'm5.large'],
      ['Allow arm64 and m6g', 20, 'm6g.large'],
      ['Allow m6', 10, 'm6.large'],
    ]);
    expect(savings[1].edits).toEqual([
      { path: '/architecture', value: ['amd64', 'arm64'] },
      { path: '/family', value: ['m5', 'm6g'] },
    ]);
    expect(savings[1].catch).toContain('arm64 build');
  });

  it.each([
    [false, ['Allow m6']],
    [true, []],
  ])('with estimate %s, a gap in spot prices alone suggests %j', (estimate, labels) => {
    const source = { ...DOLLARS, estimate };
    const priced = (generation, spot, onDemand) =>
      machine({
        type: `m${generation}.large`,
        family: `m${generation}`,
        generation,
        offers: [offer({ capacity: 'spot', hourly: spot, source }), offer({ hourly: onDemand, source })],
      });
    const query = { clouds: ['aws'], constraints: [field('family', ['m5'])], notApplied: [] };
    const { savings } = report(evaluate([priced(5, 0.04, 0.1), priced(6, 0.036, 0.11)], query), {
      offset: 0,
      limit: 1,
    });
    expect(savings.map(({ label }) => label)).toEqual(labels);
  });

  it('suggests nothing that is dearer than what is allowed already', () => {
    expect(reportOn([field('architecture', ['amd64'])]).savings).toEqual([]);
  });

  it('warns when spot rests on few types, and when no type fits under the limit', () => {
    expect(reportOn([field('family', ['m5'])], limit(1)).warnings).toEqual([
      { path: '/family', severity: 'warning', message: expect.stringContaining('only 1 type,') },
      {
        path: '/limit',
        severity: 'warning',
        message: expect.stringContaining('smallest matching type has 2'),
      },
    ]);
  });
});

describe("a provider's own answer", () => {
  const notApplied = [{ path: '/disks', title: 'Disks' }];
  const answered = (answer) => ({ clouds: ['aws'], notApplied, answer: { provider: 'Acme', ...answer } });

  it('decides the types, also those that the catalogue lacks, and pages through both', () => {
    const result = outcome(
      [field('family', ['m1'])],
      answered({ types: [{ type: 'new.large', vcpus: 2 }, { type: 'm6.large' }] }),
    );
    const pages = [0, 1, 2].map((offset) => report(result, { offset, limit: 1 }));
    expect(pages[0]).toMatchObject({ total: 2, answeredBy: 'Acme', notApplied: [], reasons: [] });
    expect(pages.map(({ items }) => items)).toMatchObject([
      [{ type: 'm6.large', onDemand: { hourly: 0.09 } }],
      [{ type: 'new.large', cloud: 'aws', onDemand: 'unknown' }],
      [],
    ]);
  });

  it('points at the filters that only the provider applies when it finds nothing', () => {
    expect(reportOn([], answered({ types: [] })).reasons).toEqual([
      { paths: ['/disks'], message: 'Acme finds no machine for these filters.' },
    ]);
  });

  it('says so when it matched only one side of a comparison', () => {
    const [own, failed] = [{ types: [{ type: 'm6.large' }] }, { failure: 'It timed out.' }].map((answer) =>
      outcome([], answered(answer)),
    );
    const caveat = 'Acme matched one side and the catalogue the other, so some differences may not be real.';
    expect([compare(own, failed), compare(failed, own)]).toMatchObject([{ caveat }, { caveat }]);
    for (const [before, after] of [
      [own, own],
      [failed, failed],
      [undefined, own],
    ])
      expect(compare(before, after).caveat).toBeUndefined();
  });

  it('gives way to the catalogue when it fails', () => {
    expect(reportOn([], answered({ failure: 'It timed out.' }))).toMatchObject({
      total: 5,
      answeredBy: undefined,
      answerFailure: 'It timed out.',
      notApplied,
    });
  });
});

it('compares two definitions by the types gained and lost', () => {
  const change = compare(outcome([field('family', ['m5', 'm6'])]), outcome([field('family', ['m6', 'm6g'])]));
  expect(change).toMatchObject({ gained: ['m6g.large'], lost: ['m5.large', 'm5.huge'] });
  expect([change.before, change.after].map(({ prices }) => prices[0].lowest.hourly)).toEqual([0.04, 0.08]);
});
