import { own, type Json } from '../json.ts';
import { groupBy, unique } from '../machines/collections.ts';
import { parseRequirements, type Requirement } from '../requirements.ts';

type Parsed = Omit<Requirement, 'values'> & { values: Set<string> };

function parse(list: Json | undefined): Map<string, Parsed[]> {
  const complete = parseRequirements(list).filter(({ operator }) => operator !== undefined);
  return groupBy(
    complete.map((requirement) => ({ ...requirement, values: new Set(requirement.values) })),
    ({ key }) => key,
  );
}

function meets({ operator = '', values }: Parsed, label: string | undefined): boolean {
  if (label === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  const [bound] = values;
  const excess = Number(label) - Number(bound);
  const verdicts = {
    In: values.has(label),
    NotIn: !values.has(label),
    Exists: true,
    Gt: excess > 0,
    Gte: excess >= 0,
    Lt: excess < 0,
    Lte: excess <= 0,
  };
  return own(verdicts, operator) ?? false;
}

const meetsAll = (requirements: Parsed[], label: string | undefined): boolean =>
  requirements.every((requirement) => meets(requirement, label));

/** Gives whether a node with some value of one label, or without the label, meets every requirement on it. */
export function admission(list: Json | undefined): (key: string, label: string | undefined) => boolean {
  const byKey = parse(list);
  return (key, label) => meetsAll(byKey.get(key) ?? [], label);
}

/** Karpenter allows no more in all. Past it a label counts as narrowed, and the nodes' own labels decide the rest. */
const MOST_COMPARED = 100;

function narrows(was: Parsed[], is: Parsed[]): boolean {
  if (Math.max(was.length, is.length) > MOST_COMPARED) return true;
  const named = [...was, ...is].flatMap(({ values }) => [...values]);
  // It is enough to test the values named, their numeric neighbours and one value that nobody names.
  const neighbours = named
    .map(Number)
    .filter(Number.isFinite)
    .flatMap((bound) => [bound - 1, bound + 1]);
  const samples = [...named, ...neighbours.map(String), '\0', undefined];
  return samples.some((label) => meetsAll(was, label) && !meetsAll(is, label));
}

/** The labels of which `after` refuses a value that `before` admitted. */
export function narrowedKeys(before: Json | undefined, after: Json | undefined): string[] {
  const [was, is] = [parse(before), parse(after)];
  return unique([...was.keys(), ...is.keys()]).filter((key) =>
    narrows(was.get(key) ?? [], is.get(key) ?? []),
  );
}

const varietyOf = (requirements: Parsed[] = []): number =>
  requirements.reduce((most, { minValues }) => Math.max(most, Number(minValues ?? 0)), 0);

/** Whether `after` admits a machine that `before` refused, or makes do with fewer to choose from. */
export function widens(before: Json | undefined, after: Json | undefined): boolean {
  const is = parse(after);
  return (
    narrowedKeys(after, before).length > 0 ||
    [...parse(before)].some(([key, was]) => varietyOf(is.get(key)) < varietyOf(was))
  );
}
