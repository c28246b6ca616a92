import type { Rule } from '#core/schema/annotations.ts';

/** A CEL test that every step of a dotted path below `self` is set. */
export function has(path: string): string {
  const keys = path.split('.');
  return `(${keys.map((_, index) => `has(self.${keys.slice(0, index + 1).join('.')})`).join(' && ')})`;
}

/** Spot does not say that it refuses a minimum above its maximum, so this only warns. */
export const ordered = (low: string, high: string): Rule => ({
  rule: `!${has(low)} || !${has(high)} || self.${low} <= self.${high}`,
  message: 'This is above the maximum, so nothing can satisfy both.',
  fieldPath: `.${low}`,
  severity: 'warning',
});

export const disjoint = (allowed: string, excluded: string): Rule => ({
  rule: `!${has(allowed)} || !${has(excluded)} || !self.${excluded}.exists(name, name in self.${allowed})`,
  message: 'The same entry is both allowed and excluded.',
  fieldPath: `.${excluded}`,
  severity: 'warning',
});

/** While `condition` holds, `field` must be set. */
export const neededWhen = (condition: string, field: string, message: string): Rule => ({
  rule: `!(${condition}) || ${has(field)}`,
  message,
  fieldPath: `.${field}`,
});

export const is = (path: string, value: string): string => `${has(path)} && self.${path} == '${value}'`;

/** A block that is switched on needs at least one entry in its list. */
export const filledWhenEnabled = (list: string, message: string): Rule => ({
  rule: `!has(self.isEnabled) || !self.isEnabled || (has(self.${list}) && size(self.${list}) > 0)`,
  message,
  fieldPath: `.${list}`,
});

export const subsetOf = (preferred: string, allowed: string): Rule => ({
  rule: `!${has(preferred)} || !${has(allowed)} || self.${preferred}.all(name, name in self.${allowed})`,
  message: 'A preferred type is not among the allowed ones.',
  fieldPath: `.${preferred}`,
  severity: 'warning',
});
