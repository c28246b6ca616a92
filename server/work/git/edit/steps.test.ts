import { expect, test } from 'vitest';
import { driftOf, routeOf } from './steps.ts';

test("leaves the provider's defaults out of the file", () => {
  const file = { taints: [{ key: 'a' }] };
  const live = { taints: [{ key: 'a', effect: 'NoSchedule' }], disruption: { after: '0s', policy: 'Empty' } };
  const intended = {
    taints: [{ key: 'a', effect: 'NoSchedule', value: 'v' }],
    disruption: { after: '5m', policy: 'Empty' },
  };
  expect(routeOf({}, { file, live, intended })).toEqual({
    steps: [
      { path: '/taints/0/value', value: 'v' },
      { path: '/disruption', value: { after: '5m' } },
    ],
    clashes: [],
  });
  expect(driftOf({}, file, live)).toEqual([]);
});

test("finds an item by its key where the provider has sorted the file's list", () => {
  const [a, b] = [
    { key: 'a', value: 1 },
    { key: 'b', value: 2 },
  ];
  const { steps } = routeOf(
    {},
    { file: { list: [b, a] }, live: { list: [a, b] }, intended: { list: [{ ...a, value: 9 }, b] } },
  );
  expect(steps).toEqual([{ path: '/list/1/value', value: 9 }]);
});

test.each([
  ['another value in the file', { a: 1 }, { a: 2 }, { a: 3 }],
  ['another list in the file', { a: ['x'] }, { a: ['y'] }, { a: ['y', 'z'] }],
  [
    'an item that only the provider has',
    { a: [{ key: 'x' }] },
    { a: [{ key: 'x' }, { key: 'y' }] },
    { a: [{ key: 'y' }] },
  ],
  ['the removal of what the file never set', {}, { a: 1 }, {}],
])('takes no step over %s', (_, file, live, intended) => {
  expect(routeOf({}, { file, live, intended })).toMatchObject({ steps: [], clashes: [{ path: '/a' }] });
});
