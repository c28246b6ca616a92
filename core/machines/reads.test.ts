import { expect, test } from 'vitest';
import { getAt, setAt } from '../pointer.ts';
import { agreeAt, watchReads } from './reads.ts';

const draft = { aws: { enabled: true, role: 'a' }, filters: { cpu: 2 }, zones: ['1'], gpu: {}, name: 'n' };

function readsOf(read) {
  const watched = watchReads(draft);
  read(watched.document);
  return watched.reads();
}

test('notes values, absent keys and listed objects, and nothing that was not read', () => {
  const reads = readsOf((document) => [
    getAt(document, '/aws/enabled'),
    getAt(document, '/aws/region'),
    getAt(document, '/limits/cpu'),
    getAt(document, '/zones/0'),
    document.gpu !== undefined,
    Object.entries(document.filters),
  ]);
  expect(reads.toSorted()).toEqual(['/aws/enabled', '/aws/region', '/filters', '/gpu', '/limits', '/zones']);
  expect(readsOf(JSON.stringify)).toEqual(['']);
});

test.each([
  ['/aws/role', 'b', true],
  ['/name', undefined, true],
  ['/aws/region', 'x', false],
  ['/aws', undefined, false],
  ['/filters/memory', 1, false],
])('a change of %s to %s leaves the answer standing: %s', (path, value, stands) => {
  expect(agreeAt(['/aws/region', '/filters'], draft, setAt(draft, path, value))).toBe(stands);
});
