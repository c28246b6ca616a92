import { expect, test } from 'vitest';
import { targetOf } from './target.ts';

const HOST = 'https://portal.example.com/team/';
const gateway = 'https://fleets.example.com/tools';

test.each([
  [undefined, undefined, '/resources'],
  ['list', 'prod/fleet', '/resources?connection=prod&kind=fleet'],
  [undefined, 'prod/fleet/c/a%2Fb', '/resources/prod/fleet/c/a%2Fb'],
  ['edit', 'prod/fleet/c/a b', '/resources/prod/fleet/c/a%20b/edit'],
  ['changes', undefined, '/changes'],
  ['changes', 'prod/fleet', '/changes?within=prod%2Ffleet'],
  ['create', 'prod/fleet/c', '/new/prod/fleet/c'],
  ['create', 'prod/fleet', '/new?connection=prod&kind=fleet'],
])('view %s of %s opens %s', (view, resource, page) => {
  expect(targetOf({ gateway, view, resource }, HOST)).toEqual({ gateway: `${gateway}/`, page });
});

test.each([
  [{ gateway, view: 'table' }, /list, detail, edit, create or changes, not “table”/],
  [{ gateway, view: 'edit', resource: 'prod/fleet' }, /connection\/kind\/parent\/id/],
  [{ gateway, resource: 'prod/fleet/c/a/b' }, /%2F/],
  [{ gateway: 'ftp://fleets.example.com' }, /http or https/],
])('%o is explained', (attributes, fault) => {
  expect(targetOf(attributes, HOST)).toEqual({ fault: expect.stringMatching(fault) });
});
