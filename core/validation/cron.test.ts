import { expect, it } from 'vitest';
import { firesWhenever, parseCron, type Cron } from './cron.ts';

const cron = (text: string) => parseCron(text, 'robfig') as Cron;

it.each(['@hourly', ' 0  9 * * MON-fri ', '5/20 0-23/2 ? jan,dec 0-6', '1,,2 * * * *'])(
  'reads %j',
  (text) => {
    expect(cron(text).fields).toHaveLength(5);
  },
);

it.each([
  ['0 0 * * * *', /five fields/],
  ['@dailyx', /five fields/],
  ['TZ=CET 0 0 * * *', /five fields/],
  ['60 * * * *', /minute/],
  ['0 0 0 * *', /day of the month/],
  ['0 0 15W * *', /day of the month/],
  ['0 0 * 13 *', /month must be from 1 to 12, or jan to dec/],
  ['0 0 * * 1-7', /weekday/],
  ['0 0 * * monday', /weekday/],
  ['0 1-2-3 * * *', /hour/],
  ['0 22-6 * * *', /wrap/],
  ['*/0 * * * *', /step/],
])('refuses %j', (text, fault) => {
  expect(parseCron(text, 'robfig')).toEqual({ fault: expect.stringMatching(fault) });
});

it('takes 7 for Sunday only in the unix dialect', () => {
  expect(parseCron('0 0 * * 7', 'unix')).toHaveProperty('fields');
});

it.each([
  ['0 0 * * *', '@weekly', true],
  ['@weekly', '0 0 * * *', false],
  ['5/20 * * * *', '5,25,45 * * * *', true],
  ['5/20 * * * *', '0 * * * *', false],
  // With both day fields set, the second fires on the 1st and on every Monday.
  ['0 0 1 * *', '0 0 1 * mon', false],
])('%j fires whenever %j does: %j', (one, other, verdict) => {
  expect(firesWhenever(cron(one), cron(other))).toBe(verdict);
});
