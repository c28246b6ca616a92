import { createPath, parsePath } from 'react-router';
import { expect, test } from 'vitest';
import { stepTo } from './trail.ts';

const [LIST, DETAIL, CREATE] = ['/resources?kind=k', '/resources/c/k/p/a', '/new/c/k/p'];
const EDIT = `${DETAIL}/edit`;

test.each([
  ['a search', [LIST, `${LIST}&q=a`], [`${LIST}&q=a`]],
  ['tabs', [LIST, DETAIL, `${DETAIL}?tab=nodes`], [LIST, `${DETAIL}?tab=nodes`]],
  ['a save', [LIST, DETAIL, EDIT, DETAIL], [LIST, DETAIL]],
  ['a save from the list', [LIST, EDIT, DETAIL], [LIST, DETAIL]],
  ['a save where the host opened the editor', [EDIT, DETAIL], [DETAIL]],
  ['choosing a place', [LIST, '/new', CREATE], [LIST, '/new', CREATE]],
  ['a create', [LIST, '/new', CREATE, DETAIL], [LIST, DETAIL]],
  ['a resource named edit', ['/resources/c/k/p/edit', '/compare'], ['/resources/c/k/p/edit', '/compare']],
])('the way back after %s', (_, visited, expected) => {
  const trail = visited.reduce((before, page) => stepTo(before, { search: '', ...parsePath(page) }), []);
  expect(trail.map(createPath)).toEqual(expected);
});
