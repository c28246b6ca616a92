import { createHash } from 'node:crypto';
import { addressPath } from '#core/address.ts';
import type { Money } from '#core/api/machines.ts';
import { sumMoney } from '#core/machines/cost.ts';
import { daysBefore, type Sample, type SamplePart } from '#server/state/usage/samples.ts';

const PAST_DAYS = 90;
/** About what a spot node would have cost on demand. */
const ON_DEMAND_FACTOR = 2.4;

/** From 0 to 1, and always the same for one text. */
const chanceOf = (text: string): number => createHash('sha256').update(text).digest().readUInt16BE() / 0xffff;

const times = (sums: Money[], factor: number): Money[] =>
  sums.map((money) => ({ ...money, amount: money.amount * factor }));

const isWeekend = (day: string): boolean => new Date(day).getUTCDay() % 6 === 0;

/** A pool's story: it grew, it is quieter at weekends, and some moved to spot on a day of their own. */
function storyOf(part: SamplePart, today: string): (age: number, day: string) => SamplePart {
  const name = part.listedBy.map(addressPath).join(' ');
  const [growth = 0, rest = 0, phase = 0, moved = 0] = ['growth', 'rest', 'phase', 'moved'].map((trait) =>
    chanceOf(`${name} ${trait}`),
  );
  const load = (day: string): number => (isWeekend(day) ? 1 - 0.16 * rest : 1);
  return (age, day) => {
    const drift = 0.03 * (Math.sin(age / 2.3 + 6 * phase) - Math.sin(6 * phase));
    const size = ((1 - (0.4 * growth * age) / PAST_DAYS + drift) * load(day)) / load(today);
    const wasOnDemand = age > 10 + 4 * PAST_DAYS * moved;
    const spot = times(part.spot, size);
    return {
      ...part,
      nodes: Math.max(part.unpricedNodes, Math.round(part.nodes * size)),
      onDemand: sumMoney([
        ...times(part.onDemand, size),
        ...(wasOnDemand ? times(spot, ON_DEMAND_FACTOR) : []),
      ]),
      spot: wasOnDemand ? [] : spot,
    };
  };
}

/**
 * Invented days that lead up to a sandbox connection's first sample, so that its trend has something to show. They are
 * never stored, and a real connection gets none.
 */
export function sandboxPast(first: Sample, from: string): Sample[] {
  if (!first.sandbox) return [];
  const stories = first.parts.map((part) => storyOf(part, first.day));
  return Array.from({ length: PAST_DAYS }, (_, at) => ({ age: at + 1, day: daysBefore(first.day, at + 1) }))
    .filter(({ day }) => day >= from)
    .map(({ age, day }) => ({ ...first, day, unread: [], parts: stories.map((story) => story(age, day)) }));
}
