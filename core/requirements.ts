import { isObject, own, type Json } from './json.ts';

/** One of Kubernetes' node selector requirements. */
export interface Requirement {
  key: string;
  /** Undefined in a half-typed draft. */
  operator: string | undefined;
  values: string[];
  minValues?: Json;
}

/** The requirements in a list, each with its place there. An item without a key is passed over. */
export function parseRequirements(list: Json | undefined): (Requirement & { index: number })[] {
  return (Array.isArray(list) ? list : []).flatMap((item, index) => {
    if (!isObject(item) || typeof item.key !== 'string') return [];
    const { key, minValues } = item;
    const operator = typeof item.operator === 'string' ? item.operator : undefined;
    const values = Array.isArray(item.values) ? item.values.filter((value) => typeof value === 'string') : [];
    return [{ index, key, operator, values, minValues }];
  });
}

/** A label's value, or undefined for a node without the label. */
export type Label = string | undefined;

const asInteger = (text = ''): number => (/^[-+]?\d+$/.test(text) ? Number(text) : NaN);

/** Gives whether a value of one label meets all of these requirements on it. */
export function labelTest(requirements: Requirement[]): (label: Label) => boolean {
  const tests = requirements.map(({ operator = '', values }) => {
    const named = new Set(values);
    return (label: Label): boolean => {
      if (label === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
      if (operator === 'In' || operator === 'NotIn') return named.has(label) === (operator === 'In');
      const excess = asInteger(label) - asInteger(values[0]);
      const verdicts = { Exists: true, Gt: excess > 0, Gte: excess >= 0, Lt: excess < 0, Lte: excess <= 0 };
      return own(verdicts, operator) ?? false;
    };
  });
  return (label) => tests.every((test) => test(label));
}

/** All that need be tried to compare requirements: the values named, their neighbours, one that nobody names, and none. */
export function labelsToTry(requirements: Requirement[]): Label[] {
  const named = requirements.flatMap(({ values }) => values);
  const neighbours = named
    .map((value) => asInteger(value))
    .filter(Number.isFinite)
    .flatMap((bound) => [bound - 1, bound + 1]);
  return [...named, ...neighbours.map(String), '\0', undefined];
}
