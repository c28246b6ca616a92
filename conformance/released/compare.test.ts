import { expect, test } from 'vitest';
import { brokenMembers, narrowings } from './compare.ts';

const page = { total: 2, items: [{ id: 'a', note: 'n' }, { id: 'b' }] };

test.each([
  [{ ...page, more: true }, []],
  [{ items: page.items }, ['.total is gone']],
  [{ ...page, total: '2' }, ['.total was number, and is string']],
  [{ ...page, items: [{ id: 'a' }] }, ['.items[].note is gone']],
  [
    { ...page, items: [{ id: 'a', note: 'n' }, { id: null }] },
    ['.items[].id was string, and is string|null'],
  ],
  [{ ...page, items: [{ id: 'a', note: 'n' }, {}] }, ['.items[].id is sometimes absent']],
])('the answer %j breaks %j', (answer, broken) => expect(brokenMembers([page], [answer])).toEqual(broken));

const sort = { type: 'string', enum: ['name', 'kind'], maxLength: 9 };
const input = { type: 'object', properties: { sort } };
const withSort = (change) => ({ ...input, properties: { sort: { ...sort, ...change } } });

test.each([
  [{ anyOf: [{ type: 'string' }, withSort({ enum: undefined, maxLength: 10 })] }, []],
  [{ ...input, properties: { order: sort } }, ['.sort is gone']],
  [{ ...input, required: ['sort'] }, [' changed its required']],
  [{ ...input, additionalProperties: false }, [' changed its openness']],
  [withSort({ type: 'number' }), ['.sort changed its type']],
  [withSort({ enum: ['name'] }), ['.sort changed its values']],
  [withSort({ maxLength: 8 }), ['.sort changed its bounds']],
])('the schema %j narrows %j', (schema, found) => expect(narrowings(input, schema)).toEqual(found));
