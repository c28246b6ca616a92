import { expect, test } from 'vitest';
import { gapsOf } from './gaps.ts';

const gaps = ({ unhealthy = [], usage = {}, searching = false }) =>
  gapsOf({
    unhealthy,
    usage: { pending: 0, unread: 0, unpricedNodes: 0, ...usage },
    changing: { searching },
  });

test('a whole reading has no gaps', () => {
  expect(Object.values(gaps({}))).toEqual([undefined, undefined, undefined, undefined]);
});

test('every answer names the connections that it leaves out or has only from before', () => {
  const unhealthy = ['a', 'b', 'c', 'd', 'e']
    .map((id) => ({ id, resources: 0 }))
    .concat({ id: 'f', resources: 4 });
  expect(new Set(Object.values(gaps({ unhealthy })))).toEqual(
    new Set(['Leaves out a, b, c and 2 more. Old or partial for f.']),
  );
});

test('unread nodes, prices and rolls concern only the answers that rest on them', () => {
  const nodes = 'Still reading the nodes of 2 resources. Cannot read the nodes of 1 resource.';
  expect(gaps({ usage: { pending: 2, unread: 1, unpricedNodes: 3 }, searching: true })).toEqual({
    failing: undefined,
    nearLimit: nodes,
    changing: 'Some rolls and rollouts have not been read.',
    costs: `${nodes} No price for 3 nodes.`,
  });
});
