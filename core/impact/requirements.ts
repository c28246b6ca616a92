import type { Json } from '../json.ts';
import { groupBy, unique } from '../machines/collections.ts';
import { labelTest, parseRequirements, labelsToTry, type Requirement } from '../requirements.ts';

const parse = (list: Json | undefined): Map<string, Requirement[]> =>
  groupBy(
    parseRequirements(list).filter(({ operator }) => operator !== undefined),
    ({ key }) => key,
  );

/** Gives whether a node with some value of one label, or without the label, meets every requirement on it. */
export function admission(list: Json | undefined): (key: string, label: string | undefined) => boolean {
  const tests = new Map([...parse(list)].map(([key, requirements]) => [key, labelTest(requirements)]));
  return (key, label) => tests.get(key)?.(label) ?? true;
}

/** Karpenter allows no more in all. Past it a label counts as narrowed, and the nodes' own labels decide the rest. */
const MOST_COMPARED = 100;

function narrows(was: Requirement[], is: Requirement[]): boolean {
  if (Math.max(was.length, is.length) > MOST_COMPARED) return true;
  const [wasMet, isMet] = [labelTest(was), labelTest(is)];
  return labelsToTry([...was, ...is]).some((label) => wasMet(label) && !isMet(label));
}

/** The labels of which `after` refuses a value that `before` admitted. */
export function narrowedKeys(before: Json | undefined, after: Json | undefined): string[] {
  const [was, is] = [parse(before), parse(after)];
  return unique([...was.keys(), ...is.keys()]).filter((key) =>
    narrows(was.get(key) ?? [], is.get(key) ?? []),
  );
}

const varietyOf = (requirements: Requirement[] = []): number =>
  requirements.reduce((most, { minValues }) => Math.max(most, Number(minValues ?? 0)), 0);

/** Whether `after` admits a machine that `before` refused, or makes do with fewer to choose from. */
export function widens(before: Json | undefined, after: Json | undefined): boolean {
  const is = parse(after);
  return (
    narrowedKeys(after, before).length > 0 ||
    [...parse(before)].some(([key, was]) => varietyOf(is.get(key)) < varietyOf(was))
  );
}
