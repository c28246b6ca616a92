import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { INDEXED_SORT_KEYS, Listing } from './listing.ts';

const SHARED = ['east', 'west', 'north'].map((parent) => ({
  place: { connection: 'toy', kind: 'pool', parent },
  parentName: parent,
  summary: { title: 'Pool' },
}));

function resource(at: number, id: number, state = 'ready', updatedAt = '') {
  const shared = SHARED[at];
  const stored = { name: `p${id % 4}`, status: { state }, updatedAt };
  const address = { ...shared.place, id: String(id) };
  return { key: `${at}/${id}`, address, shared, stored, text: `${stored.name} ${shared.parentName}` };
}

/** All of the east, and one resource of the west. */
const isVisible = ({ parent, id }) => parent === 'east' || (parent === 'west' && id === '1');
const byPlace = ({ parent }) => ({ east: true, north: false })[parent];

test('as resources come and go, it gives what filtering and sorting them all would', async () => {
  const state = fc.constantFrom('ready', 'failing');
  const step = fc.record({
    put: fc.tuple(fc.nat(2), fc.nat(5), state, fc.constantFrom('2025', '2026')),
    isDelete: fc.boolean(),
    query: fc.option(
      fc.record({ q: fc.constantFrom('', 'p1', 'st p'), state: fc.option(state, { nil: undefined }) }),
    ),
    sort: fc.constantFrom(...INDEXED_SORT_KEYS),
    descending: fc.boolean(),
    isScoped: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 50, size: 'max' }), async (steps) => {
      const [listing, held] = [new Listing(), new Map()];
      for (const { put, isDelete, query, sort, descending, isScoped } of steps) {
        // The change comes while the order is being made.
        const kept = query && listing.keep(sort);
        const indexed = resource(...put);
        listing.delete(held.get(indexed.key));
        held.delete(indexed.key);
        if (!isDelete) listing.add(held.set(indexed.key, indexed).get(indexed.key), indexed.text);
        if (!query) continue;
        await kept;
        const visible = isScoped
          ? Object.assign((address) => isVisible(address), { place: byPlace })
          : undefined;
        const { resources, order } = listing.select(query, visible, { sort, descending });
        const expected = [...held.values()]
          .filter(
            ({ address, stored }) =>
              (!isScoped || isVisible(address)) &&
              stored.status.state === (query.state ?? stored.status.state),
          )
          .filter(({ text }) => query.q.split(' ').every((word) => text.includes(word)))
          .sort((a, b) => order.compare(order.positionOf(a), order.positionOf(b)));
        expect(resources.map((each) => expected.indexOf(each))).toEqual([...expected.keys()]);
        const pageAfter = (cursor) =>
          listing.page({ ...query, limit: 2, cursor }, visible, { sort, descending });
        const { resources: first, nextCursor } = pageAfter(undefined);
        const paged = [...first, ...(nextCursor ? pageAfter(nextCursor).resources : [])];
        expect(paged.map(({ key }) => key)).toEqual(expected.slice(0, 4).map(({ key }) => key));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a scope is asked about single resources only where a place is partly in it', () => {
  const listing = new Listing();
  for (const at of SHARED.keys()) for (let id = 0; id < 10; id++) listing.add(resource(at, id), '');
  const visible = Object.assign(vi.fn(isVisible), { place: vi.fn(byPlace) });
  expect(listing.select({}, visible).resources).toHaveLength(11);
  expect([visible.place.mock.calls.length, visible.mock.calls.length]).toEqual([3, 10]);
});
