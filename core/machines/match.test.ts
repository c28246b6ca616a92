import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { smallestClash } from './clash.ts';
import { select } from './match.ts';
import { evaluate } from './outcome.ts';
import { byHourly } from './prices.ts';
import { report } from './report.ts';
import { machine, offer } from './testing/machines.ts';

const VALUES = {
  cloud: ['aws', 'gcp'],
  family: ['c3', 'm5', '__proto__'],
  architecture: ['amd64', 'arm64'],
  region: ['north', 'south', 'constructor'],
  capacity: ['on-demand', 'spot'],
};
const oneOf = (facet) => fc.constantFrom(...VALUES[facet]);

const offers = fc.uniqueArray(
  fc.record({
    region: oneOf('region'),
    capacity: oneOf('capacity'),
    hourly: fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined }),
  }),
  { selector: ({ region, capacity }) => region + capacity },
);

const catalogs = fc
  .array(
    fc.record({
      cloud: oneOf('cloud'),
      family: oneOf('family'),
      architecture: oneOf('architecture'),
      vcpus: fc.integer({ min: 1, max: 8 }),
      offers,
    }),
    { minLength: 1, maxLength: 12 },
  )
  .map((rows) =>
    rows.map((row, index) =>
      machine({ ...row, type: `type-${index}`, offers: row.offers.map(offer).toSorted(byHourly) }),
    ),
  )
  .filter((machines) => machines.some((each) => each.offers.length > 0));

const lists = fc.constantFrom(...Object.keys(VALUES)).chain((facet) =>
  fc.record({
    facet: fc.constant(facet),
    values: fc.option(fc.subarray(VALUES[facet]), { nil: undefined }),
    excludes: fc.boolean(),
  }),
);
const bounds = fc.record({
  facet: fc.constant('number'),
  side: fc.constantFrom('min', 'max'),
  bound: fc.integer({ min: 0, max: 9 }),
});

/** Each constraint is a field of its own, `/0`, `/1`, …, whose edits replace its values or its bound. */
const queries = fc.array(fc.oneof(lists, lists, bounds), { maxLength: 6 }).map((rules) =>
  rules.map((rule, index) => ({
    ...rule,
    title: `field ${index}`,
    path: `/${index}`,
    countAs: `/${index}`,
    measure: ({ vcpus }) => vcpus,
    write: (value) => [{ path: `/${index}`, value }],
    lift: [{ path: `/${index}` }],
  })),
);

/** The plain filter: one row for each offer, and every rule asked of every row. */
function plainRows(machines, rules) {
  const holds = (rule, row) => {
    if (rule.facet === 'number')
      return rule.side === 'min' ? row.vcpus >= rule.bound : row.vcpus <= rule.bound;
    return rule.values === undefined || rule.values.includes(row[rule.facet]) !== rule.excludes;
  };
  return rowsOf(machines).filter((row) => rules.every((rule) => holds(rule, row)));
}
const rowsOf = (machines) =>
  machines.flatMap((each) => each.offers.map((sold) => ({ ...each, ...sold, offers: undefined })));
const plainCount = (machines, rules) => new Set(plainRows(machines, rules).map(({ type }) => type)).size;

const reportOn = (machines, constraints) =>
  report(evaluate(machines, { clouds: VALUES.cloud, constraints, notApplied: [] }), {
    offset: 0,
    limit: Infinity,
  });

const holdsForAll = (check) =>
  fc.assert(fc.property(catalogs, queries, check), { seed: 20260806, numRuns: 400 });

describe('the matcher, against a plain filter', () => {
  it('selects the same offers', () => {
    holdsForAll((machines, rules) => {
      expect(rowsOf(select(machines, rules))).toEqual(plainRows(machines, rules));
    });
  });

  it('counts for each option what choosing only it would match, and gives a reason for each zero', () => {
    holdsForAll((machines, rules) => {
      const { options } = reportOn(machines, rules);
      for (const rule of rules.filter(({ facet, excludes }) => facet !== 'number' && !excludes)) {
        const notes = new Map(Object.entries(options[rule.path]));
        for (const value of new Set(rowsOf(machines).map((row) => row[rule.facet]))) {
          const chosen = rules.map((each) => (each === rule ? { ...rule, values: [value] } : each));
          expect(notes.get(value).count).toBe(plainCount(machines, chosen));
          expect(notes.get(value).reason === undefined).toBe(notes.get(value).count > 0);
        }
      }
    });
  });

  it('finds a clash exactly when nothing matches, and no smaller one exists', () => {
    holdsForAll((machines, rules) => {
      const clash = smallestClash(machines, rules);
      const subsets = rules.reduce((all, rule) => [...all, ...all.map((subset) => [...subset, rule])], [[]]);
      const sizes = subsets
        .filter((subset) => plainCount(machines, subset) === 0)
        .map(({ length }) => length);
      expect(clash.length).toBe(sizes.length === 0 ? 0 : Math.min(...sizes));
      expect(plainCount(machines, clash) === 0).toBe(sizes.length > 0);
    });
  });

  it('offers a fix for every clash, and each gives the count that it promises', () => {
    holdsForAll((machines, rules) => {
      const { total, fixes } = reportOn(machines, rules);
      expect(fixes.length > 0).toBe(total === 0);
      for (const { edits, count } of fixes) {
        const fixed = rules.map((rule) => {
          const edit = edits.find(({ path }) => path === rule.path);
          return edit ? { ...rule, [rule.facet === 'number' ? 'bound' : 'values']: edit.value } : rule;
        });
        expect(count).toBeGreaterThan(0);
        expect(plainCount(machines, fixed)).toBe(count);
      }
    });
  });
});
