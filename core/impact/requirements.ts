import { isObject, own, type Json } from '../json.ts';

/** One of Kubernetes' node selector requirements. */
interface Requirement {
  key: string;
  operator: string;
  values: Set<string>;
}

function parse(list: Json | undefined): Requirement[] {
  return (Array.isArray(list) ? list : []).filter(isObject).flatMap(({ key, operator, values }) => {
    if (typeof key !== 'string' || typeof operator !== 'string') return [];
    return [{ key, operator, values: new Set(Array.isArray(values) ? values.map(String) : []) }];
  });
}

function meets({ operator, values }: Requirement, label: string | undefined): boolean {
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

/** Gives whether a node with some value of one label, or without the label, meets every requirement on it. */
export function admission(list: Json | undefined): (key: string, label: string | undefined) => boolean {
  const requirements = parse(list);
  return (key, label) =>
    requirements.every((requirement) => requirement.key !== key || meets(requirement, label));
}

/** The labels of which `after` refuses a value that `before` admitted. */
export function narrowedKeys(before: Json | undefined, after: Json | undefined): string[] {
  const requirements = [...parse(before), ...parse(after)];
  const [admitted, admits] = [admission(before), admission(after)];
  return [...new Set(requirements.map(({ key }) => key))].filter((key) => {
    const named = requirements.flatMap((requirement) =>
      requirement.key === key ? [...requirement.values] : [],
    );
    // Verdicts change only at the values named, so those, their neighbours and one stranger stand for all.
    const neighbours = named
      .map(Number)
      .filter(Number.isFinite)
      .flatMap((bound) => [bound - 1, bound + 1]);
    const samples = [...named, ...neighbours.map(String), '\0', undefined];
    return samples.some((label) => admitted(key, label) && !admits(key, label));
  });
}
