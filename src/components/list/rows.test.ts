import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { costCell, cpuCell, nodesCell, withUsage } from './cells.tsx';
import { columnsFor } from './columns.tsx';
import { fit } from './fit.ts';
import { rowsOf } from './rows.ts';

const item = (id: string, more = {}) =>
  ({ connection: 'c', kind: 'k', parent: '-', id, name: id, labels: {}, facts: [], ...more }) as never;

test('a group has one heading, and a match that only repeats the name has no row', () => {
  const prod = { labels: { env: 'prod' } };
  const resources = [
    item('a', { ...prod, matches: [{ path: '/name', value: 'a' }] }),
    item('b', { ...prod, matches: [{ path: '/team', value: 'a' }] }),
    item('b', prod),
    item('c'),
  ];
  const groups = ['prod', null].map((name) => ({ name, total: 2, failing: 0 }));
  expect(
    rowsOf(resources, groups, 'label:env').map((row) =>
      row.is === 'group' ? row.title : `${row.is} ${row.resource.id}`,
    ),
  ).toEqual(['env=prod', 'resource a', 'resource b', 'matches b', 'No env label', 'resource c']);
});

const none = { nodes: 0, spotNodes: 0, vcpus: 0, monthly: [], unpricedNodes: 0, estimatedNodes: 0 };
const priced = { ...none, nodes: 3, vcpus: 12, monthly: [{ currency: 'USD', amount: 120 }] };

test.each([
  ['not read yet', undefined, ['Reading…', 'Reading…', 'Reading…']],
  ['unreadable', { ...none, unavailable: 'Forbidden.' }, ['Unknown', 'Unknown', 'Unknown']],
  ['never reported', { ...none, unavailable: 'No.', unreported: true }, ['–', '–', '–']],
  ['without sizes or prices', { ...none, nodes: 2, unpricedNodes: 2 }, ['2', 'Unknown', 'No price']],
  ['partly priced', { ...priced, unpricedNodes: 1 }, ['3', '12', '≥ $120']],
  ['truly empty', none, ['0', '0', '–']],
])('nodes that are %s', (_, usage, expected) => {
  const texts = [nodesCell, cpuCell, costCell].map((cell) =>
    renderToStaticMarkup(withUsage(item('a', { usage }), cell)).replace(/<[^>]+>/g, ''),
  );
  expect(texts).toEqual(expected);
});

test('columns go as the room shrinks, apart from the one that is sorted by', () => {
  const columns = columnsFor({
    resources: [item('a', { cluster: 'shop-staging', status: { label: 'Ready' } })],
    connections: [],
    oneKind: false,
    kindIsNamed: false,
    onDelete() {},
  });
  const shown = (room: number, sort?: string) => fit(columns, room, sort).map(({ id }) => id);
  expect(shown(1036)).toEqual(['name', 'cluster', 'kind', 'status', 'nodes', 'cpu', 'cost', 'owner', 'menu']);
  expect(shown(340)).toEqual(['name', 'status', 'menu']);
  expect(shown(420, 'cost')).toEqual(['name', 'status', 'cost', 'menu']);
});
