import { listNode, objectNode, scalarNode, unknownNode, type Node, type UnknownNode } from '../../../tree.ts';
import {
  asBoolean,
  asEntries,
  asInteger,
  asItems,
  asNumber,
  asText,
  computed,
  distinct,
  Fault,
  identityOf,
  inOrder,
  isNull,
  isText,
  known,
  mapOf,
  NotKnown,
  reserve,
  setOf,
  unified,
} from '../values.ts';
import { charactersOf, type Functions, type HclFunction } from './kit.ts';

/** Terraform's own limit for `range`. */
const LONGEST_RANGE = 1024;

function fail(cause: string): never {
  throw new Fault(cause);
}

const merge: HclFunction = (maps, line) => {
  const entries = new Map<string, Node>();
  const gaps: UnknownNode[] = [];
  // A map that is not known in full may replace any entry before it.
  const lastOpen = maps.findLastIndex(
    (map) => map.kind === 'unknown' || (map.kind === 'object' && map.gaps.length > 0),
  );
  for (const [index, map] of maps.entries()) {
    if (map.kind === 'unknown') gaps.push(map);
    else if (map.kind === 'object') {
      gaps.push(...map.gaps);
      for (const [key, value] of map.entries) {
        const inDoubt = {
          ...unknownNode(key, value.line),
          cause: 'a later argument of merge may replace it',
        };
        entries.set(key, index < lastOpen ? inDoubt : value);
      }
    } else if (!isNull(map)) fail('merge takes only maps');
  }
  return objectNode(entries, line, gaps);
};

const flattened = (items: Node[]): Node[] =>
  items.flatMap((item) => (known(item).kind === 'list' ? flattened(asItems(item)) : [item]));

const range: HclFunction = (values, line) => {
  const numbers = values.map(asNumber);
  const [start = 0, limit = 0, step = limit < start ? -1 : 1] =
    numbers.length === 1 ? [0, ...numbers] : numbers;
  const length = Math.ceil(asNumber(computed((limit - start) / step, line)));
  if (length < 0 || length > LONGEST_RANGE) fail('a range has from 0 to 1,024 numbers');
  return listNode(
    Array.from({ length }, (_, index) => computed(start + index * step, line)),
    line,
  );
};

const setproduct: HclFunction = (values, line) => {
  const lists = values.map((value) => unified(asItems(value)));
  if (lists.length < 2) fail('setproduct takes two lists or more');
  reserve(
    lists.reduce((product, { length }) => product * Math.max(length, 1), 16 * lists.length),
    line,
  );
  const rows = lists
    .reduce<Node[][]>(
      (starts, items) => starts.flatMap((start) => items.map((item) => [...start, item])),
      [[]],
    )
    .map((row) => listNode(row, line));
  return { ...listNode(rows, line), isSet: values.some((value) => value.kind === 'list' && value.isSet) };
};

/** The items of the first set that `keeps` lets through, told for each other set whether it has the item. */
const filteredSet =
  (keeps: (isIn: boolean) => boolean): HclFunction =>
  ([first, ...others], line) => {
    const sets = others.map((other) => new Set(asItems(other).map(identityOf)));
    return setOf(
      asItems(first).filter((item) => sets.every((set) => keeps(set.has(identityOf(item))))),
      line,
    );
  };

const unlessNull =
  (convert: HclFunction): HclFunction =>
  (values, line) =>
    isNull(values[0]) ? scalarNode(null, line) : convert(values, line);

export const COLLECTION_FUNCTIONS: Functions = {
  merge,
  range,
  setproduct,
  lookup([map, key, fallback]) {
    const holder = known(map);
    if (holder.kind !== 'object') return fail('a map is needed');
    const found = holder.entries.get(asText(key));
    if (!found && holder.gaps.length > 0) throw new NotKnown();
    return found ?? fallback ?? fail('there is no such element');
  },
  length([value], line) {
    const given = known(value);
    if (given.kind === 'object' && given.gaps.length > 0) throw new NotKnown();
    if (given.kind === 'object') return scalarNode(given.entries.size, line);
    return scalarNode((isText(given) ? charactersOf(asText(given)) : asItems(given)).length, line);
  },
  element: ([list, index]) =>
    asItems(list).at(asInteger(index) % asItems(list).length) ?? fail('the list is empty'),
  index([list, value], line) {
    const index = asItems(list)
      .map(identityOf)
      .indexOf(identityOf(known(value)));
    return index < 0 ? fail('there is no such element') : scalarNode(index, line);
  },
  contains: ([list, value], line) =>
    scalarNode(
      asItems(list)
        .map(identityOf)
        .includes(identityOf(known(value))),
      line,
    ),
  concat: (lists, line) => listNode(lists.flatMap(asItems), line),
  flatten: ([list], line) => listNode(flattened(asItems(list)), line),
  distinct: ([list], line) => listNode(distinct(unified(asItems(list))), line),
  reverse: ([list], line) => listNode(asItems(list).toReversed(), line),
  compact: ([list], line) =>
    listNode(
      asItems(list)
        .filter((item) => !isNull(item) && asText(item) !== '')
        .map((item) => scalarNode(asText(item), item.line)),
      line,
    ),
  sort: ([list], line) =>
    listNode(
      asItems(list)
        .map(asText)
        .toSorted(inOrder)
        .map((text) => scalarNode(text, line)),
      line,
    ),
  slice([list, from, to], line) {
    const [items, start, end] = [asItems(list), asInteger(from), asInteger(to)];
    if (start < 0 || start > end || end > items.length) fail('the slice lies outside the list');
    return listNode(items.slice(start, end), line);
  },
  one: ([list], line) =>
    asItems(list).length > 1
      ? fail('the list has several items')
      : (asItems(list)[0] ?? scalarNode(null, line)),
  keys: ([map], line) =>
    listNode(
      asEntries(map).map(([key]) => scalarNode(key, line)),
      line,
    ),
  values: ([map], line) =>
    listNode(
      asEntries(map).map(([, value]) => value),
      line,
    ),
  zipmap([keys, values], line) {
    const [names, items] = [asItems(keys).map(asText), asItems(values)];
    if (names.length !== items.length) fail('the lists differ in length');
    return objectNode(new Map(items.map((item, index) => [names[index] ?? '', item])), line);
  },
  coalesce: (values) =>
    unified(values).find((value) => !isNull(value) && !(isText(value) && asText(value) === '')) ??
    fail('every argument is null or empty'),
  coalescelist: (lists) =>
    lists.find((list) => !isNull(list) && asItems(list).length > 0) ?? fail('every list is empty'),
  alltrue: ([list], line) =>
    scalarNode(
      asItems(list).every((item) => !isNull(item) && asBoolean(item)),
      line,
    ),
  anytrue: ([list], line) =>
    scalarNode(
      asItems(list).some((item) => !isNull(item) && asBoolean(item)),
      line,
    ),
  sum: ([list], line) =>
    asItems(list).length === 0
      ? fail('the list is empty')
      : computed(
          asItems(list).reduce((sum, item) => sum + asNumber(item), 0),
          line,
        ),
  setunion: (sets, line) => setOf(sets.flatMap(asItems), line),
  setintersection: filteredSet((isIn) => isIn),
  setsubtract: filteredSet((isIn) => !isIn),
  tolist: unlessNull(([list], line) => listNode(unified(asItems(list)), line)),
  toset: unlessNull(([list], line) => setOf(asItems(list), line)),
  tomap: unlessNull(([map], line) => mapOf(asEntries(map), line)),
  tostring: unlessNull(([value], line) => scalarNode(asText(value), line)),
  tonumber: unlessNull(([value], line) => computed(asNumber(value), line)),
  tobool: unlessNull(([value], line) => scalarNode(asBoolean(value), line)),
  sensitive: ([value]) => known(value),
  nonsensitive: ([value]) => known(value),
};
