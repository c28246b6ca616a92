import { own } from './json.ts';

export type Labels = Record<string, string>;

/** `KEY=VALUE`, as in a query. A key holds no `=`; a value may. */
export const labelTexts = (labels: Labels): string[] =>
  Object.entries(labels).map(([key, value]) => `${key}=${value}`);

export function hasLabels(labels: Labels, wanted: Labels): boolean {
  return Object.entries(wanted).every(([key, value]) => own(labels, key) === value);
}

/** Whether every `KEY=VALUE` holds. Two values for one key match nothing. */
export function hasLabelTexts(labels: Labels, wanted: string[]): boolean {
  const held = labelTexts(labels);
  return wanted.every((text) => held.includes(text));
}

export const isProduction = (labels: Labels): boolean =>
  Object.values(labels).some((value) => /^(prod|prd|production)$/i.test(value));
