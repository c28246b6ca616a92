import {
  celEnv,
  celFunc,
  celList,
  celMethod,
  isCelError,
  isCelList,
  isCelMap,
  type CelFunc,
  type CelList,
  type CelValue,
} from '@bufbuild/cel';
import { spend } from './budget.ts';
import { BOOL, DYN, fail, INT, LIST, MAP, STRING, UNSUPPORTED } from './kit.ts';
import { unorderedLists } from './values.ts';

const standard = celEnv().funcs;

/** Calls one of CEL's own operators. */
function callStandard(name: string, ...operands: CelValue[]): CelValue {
  const result = standard.find(name)?.call(0, undefined, operands);
  if (result === undefined) return fail(UNSUPPORTED);
  return isCelError(result) ? fail(result.message) : result;
}

function itemsOf(list: CelList): CelValue[] {
  spend(list.size);
  return [...list];
}

function equals(left: CelValue, right: CelValue): boolean {
  spend(1);
  if (left === right) return true;
  if (typeof left === 'string' && typeof right === 'string') return false;
  if (isCelList(left) && isCelList(right)) {
    if (left.size !== right.size) return false;
    if (unorderedLists.has(left)) return containsAll(left, right) && containsAll(right, left);
    return itemsOf(left).every((item, index) => equals(item, right.get(index) ?? null));
  }
  if (isCelMap(left) && isCelMap(right)) {
    return left.size === right.size && [...left].every(([key, item]) => equals(item, right.get(key) ?? null));
  }
  return callStandard('_==_', left, right) === true;
}

const indexIn = (items: CelValue[], wanted: CelValue): number =>
  items.findIndex((item) => equals(item, wanted));

function containsAll(list: CelList, wanted: CelList): boolean {
  const items = itemsOf(list);
  return itemsOf(wanted).every((item) => indexIn(items, item) >= 0);
}

/** Adding to a set gives their union, which is a set again. */
function concatenate(left: CelList, right: CelList): CelList {
  const items = itemsOf(left);
  const listType = unorderedLists.get(left);
  if (listType === undefined) return celList([...items, ...right]);
  if (listType === 'map') return fail(UNSUPPORTED);
  const union = celList([...items, ...itemsOf(right).filter((item) => indexIn(items, item) < 0)]);
  unorderedLists.set(union, listType);
  return union;
}

const isLess = (left: CelValue, right: CelValue): boolean => callStandard('_<_', left, right) === true;
const sorted = (list: CelList): CelValue[] =>
  itemsOf(list).toSorted((a, b) => (isLess(a, b) ? -1 : Number(isLess(b, a))));

function method(name: string, compute: (list: CelList) => CelValue): CelFunc {
  return celMethod(name, LIST, [], DYN, function () {
    return compute(this);
  });
}

export const listFunctions: CelFunc[] = [
  celFunc('_==_', [DYN, DYN], BOOL, equals),
  celFunc('_!=_', [DYN, DYN], BOOL, (left, right) => !equals(left, right)),
  celFunc('_+_', [LIST, LIST], LIST, concatenate),
  celFunc('@in', [DYN, LIST], BOOL, (wanted, list) => itemsOf(list).some((item) => equals(wanted, item))),
  // The stock one overlooks a key whose value is null.
  celFunc('@in', [STRING, MAP], BOOL, (key, map) => map.get(key) !== undefined),
  celFunc('sets.contains', [LIST, LIST], BOOL, containsAll),
  celFunc('sets.equivalent', [LIST, LIST], BOOL, (a, b) => containsAll(a, b) && containsAll(b, a)),
  celFunc('sets.intersects', [LIST, LIST], BOOL, (a, b) =>
    itemsOf(a).some((item) => indexIn(itemsOf(b), item) >= 0),
  ),
  method('isSorted', (list) =>
    itemsOf(list).every((item, index) => !isLess(item, list.get(index - 1) ?? item)),
  ),
  method('sum', (list) =>
    list.size === 0 ? 0n : itemsOf(list).reduce((sum, item) => callStandard('_+_', sum, item)),
  ),
  method('min', (list) => sorted(list).at(0) ?? fail('the list is empty')),
  method('max', (list) => sorted(list).at(-1) ?? fail('the list is empty')),
  celMethod('indexOf', LIST, [DYN], INT, function (wanted) {
    return BigInt(indexIn(itemsOf(this), wanted));
  }),
  celMethod('lastIndexOf', LIST, [DYN], INT, function (wanted) {
    return BigInt(itemsOf(this).findLastIndex((item) => equals(item, wanted)));
  }),
  celFunc(
    'zip__',
    [LIST, LIST],
    MAP,
    (keys, values) =>
      new Map(itemsOf(keys).map((key, index) => [key as string | bigint, values.get(index) ?? null])),
  ),
  // What a comprehension with two variables runs over: see syntax.ts.
  celMethod('keys__', DYN, [], LIST, function () {
    if (isCelList(this)) return itemsOf(this).map((_, index) => BigInt(index));
    return isCelMap(this) ? [...this.keys()] : fail(UNSUPPORTED);
  }),
];
