import { isObject, type Json } from './json.ts';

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
