import { own } from '../json.ts';
import type { CronDialect, Rule } from '../schema/annotations.ts';

// The grammar is that of ParseStandard in https://github.com/robfig/cron (v3). Libraries for JavaScript take more.

/** The values at which each of the five fields fires. */
export interface Cron {
  fields: Set<number>[];
  /** Both day fields are restricted, so a day need match only one of them. */
  eitherDay: boolean;
}

interface Field {
  title: string;
  least: number;
  most: number;
  names?: string;
}

const fieldsOf = (dialect: CronDialect): Field[] => [
  { title: 'minute', least: 0, most: 59 },
  { title: 'hour', least: 0, most: 23 },
  { title: 'day of the month', least: 1, most: 31 },
  { title: 'month', least: 1, most: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec' },
  { title: 'weekday', least: 0, most: dialect === 'unix' ? 7 : 6, names: 'sun mon tue wed thu fri sat' },
];

const NAMED: Record<string, string> = {
  '@yearly': '0 0 1 1 *',
  '@annually': '0 0 1 1 *',
  '@monthly': '0 0 1 * *',
  '@weekly': '0 0 * * 0',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@hourly': '0 * * * *',
};

const wholeNumber = (text: string): number => (/^\+?\d+$/.test(text) ? Number(text) : NaN);

/** The values of one part of a list, such as `1-5/2`, or what is wrong with it. */
function valuesOf(part: string, { title, least, most, names }: Field): number[] | string {
  const [range = '', step, ...moreSteps] = part.split('/');
  const [from = '', to, ...moreEnds] = range.split('-');
  const read = (text: string): number => {
    const named = names?.split(' ').indexOf(text.toLowerCase()) ?? -1;
    return named < 0 ? wholeNumber(text) : least + named;
  };
  const isAny = from === '*' || from === '?';
  const first = isAny ? least : read(from);
  const last = isAny || (to === undefined && step !== undefined) ? most : read(to ?? from);
  const stride = wholeNumber(step ?? '1');

  if (!(first >= least && first <= most && last <= most) || (!isAny && moreEnds.length > 0)) {
    const orNames = names ? `, or ${names.slice(0, 3)} to ${names.slice(-3)}` : '';
    return `The ${title} must be from ${least} to ${most}${orNames}.`;
  }
  if (first > last) {
    const example = title === 'weekday' ? ', as in fri-sat,sun' : '';
    return `A range cannot wrap round: split the ${title} into a list${example}.`;
  }
  if (!(stride > 0) || moreSteps.length > 0) return `The step of the ${title} must be a number above 0.`;
  return Array.from({ length: Math.floor((last - first) / stride) + 1 }, (_, at) => first + at * stride);
}

export function parseCron(expression: string, dialect: CronDialect): Cron | { fault: string } {
  const texts = (own(NAMED, expression.trim()) ?? expression).trim().split(/\s+/);
  if (texts.length !== 5) return { fault: 'Write five fields: minute, hour, day of month, month, weekday.' };
  const fields: Set<number>[] = [];
  for (const [index, field] of fieldsOf(dialect).entries()) {
    const values = new Set<number>();
    for (const part of new Set(texts[index]?.split(',').filter(Boolean))) {
      const found = valuesOf(part, field);
      if (typeof found === 'string') return { fault: found };
      for (const value of found) values.add(value);
    }
    fields.push(values);
  }
  const isOpen = (text = ''): boolean => /(^|,)[*?](\/1)?(,|$)/.test(text);
  return { fields, eitherDay: !isOpen(texts[2]) && !isOpen(texts[4]) };
}

/** In UTC. */
export function firesAt({ fields, eitherDay }: Cron, time: Date): boolean {
  const parts = [
    time.getUTCMinutes(),
    time.getUTCHours(),
    time.getUTCDate(),
    time.getUTCMonth() + 1,
    time.getUTCDay(),
  ];
  const [minute, hour, day, month, weekday] = parts.map((part, index) => fields[index]?.has(part) === true);
  return Boolean(minute && hour && month && (eitherDay ? day || weekday : day && weekday));
}

/** True only if `cron` fires at every moment that `other` does. */
export const firesWhenever = (cron: Cron, other: Cron): boolean =>
  (cron.eitherDay || !other.eitherDay) &&
  other.fields.every((values, index) => [...values].every((value) => cron.fields[index]?.has(value)));

/** A rule for a schedule. Its message says what is wrong, and then what comes of it. */
export function cronRule(dialect: CronDialect, consequence: string): Rule {
  const fault = `cronFault(self, '${dialect}')`;
  return {
    rule: `${fault} == ''`,
    message: `Not a valid schedule. ${consequence}`,
    messageExpression: `${fault} + ${JSON.stringify(` ${consequence}`)}`,
  };
}
