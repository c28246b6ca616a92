import { expect } from 'vitest';
import type { TestGateway } from './gateway.ts';

type Labels = Record<string, string>;

/** Scrapes a gateway as an unscoped viewer. */
export async function scrape(gateway: Pick<TestGateway, 'request' | 'token'>) {
  const token = await gateway.token({ role: 'viewer' });
  const { status, text } = await gateway.request('GET', '/metrics', { token });
  expect(status).toBe(200);
  const all = [...text.matchAll(/^(fleetform_\w+)(\{.*\})? (\S+)$/gm)].map(([, name, pairs = '', value]) => ({
    name,
    pairs,
    labels: Object.fromEntries([...pairs.matchAll(/(\w+)="((?:\\.|[^"])*)"/g)].map((pair) => pair.slice(1))),
    value: Number(value),
  }));
  const matching = (wanted: string, only: Labels) =>
    all.filter(
      ({ name, labels }) =>
        name === wanted && Object.entries(only).every(([label, value]) => labels[label] === value),
    );

  /** The sum for each value of one label. */
  function by(label: string, name: string, only: Labels = {}) {
    const sums: Record<string, number> = {};
    for (const { labels, value } of matching(name, only))
      sums[labels[label]] = (sums[labels[label]] ?? 0) + value;
    return sums;
  }
  return {
    text,
    by,
    /** Undefined where there is no such series. */
    sum: (name: string, only: Labels = {}) => Object.values(by('', name, only))[0],
    series: () => all.map(({ name, pairs }) => name + pairs),
  };
}
