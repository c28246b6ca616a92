import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Address } from '#core/address.ts';
import type { CostDay, CostTrend } from '#core/api/costs.ts';
import { sumMoney } from '#core/machines/cost.ts';
import { canBrowse, canRead, type Caller } from '#server/base/access/caller.ts';
import type { Sampler } from '#server/state/usage/sampler.ts';
import { dayOf, daysBefore, type Sample, type Samples } from '#server/state/usage/samples.ts';
import type { ReadSources } from '../reads/sources.ts';
import { lookAtEstate } from '../reads/visible.ts';
import { isSelected, type CostFilter } from './filter.ts';
import { sandboxPast } from './sandbox-past.ts';

const PATIENCE_MS = 3000;
/** Other requests get their turn between one piece of the past and the next. */
const DAYS_AT_ONCE = 7;
/** With more resources than this, one day is a piece. */
const LARGE_ESTATE = 5000;

const NOTHING = {
  nodes: 0,
  unpricedNodes: 0,
  monthly: [],
  spotMonthly: [],
  incomplete: false,
  madeUp: false,
};

export interface TrendSources extends ReadSources {
  samples: Samples;
  sampler: Sampler;
}

/** The caller's part of each day's sample. Clusters and labels are those of today. */
export async function costTrend(
  sources: TrendSources,
  caller: Caller,
  { days, ...filter }: CostFilter & { days: number },
): Promise<CostTrend> {
  const { connections, samples, sampler } = sources;
  const to = dayOf(Date.now());
  const from = daysBefore(to, days - 1);
  const isSampled = async (): Promise<boolean> => sampler.isComplete(await samples.takenOn(to));
  await lookAtEstate(sources, caller);
  if (!(await isSampled()))
    await Promise.race([sampler.run(), sleep(PATIENCE_MS, undefined, { ref: false })]);
  const sampling = !(await isSampled());

  // One database may have served other sandboxes. A real connection that was removed did cost what it did.
  const hasReal = connections.all.some(({ sandbox }) => !sandbox);
  const isShown = ({ connection, sandbox }: Sample): boolean =>
    sandbox ? connections.find(connection)?.sandbox === true : hasReal;
  const items = new Map<string, CostDay>();
  const firsts = new Map<string, Sample>();
  const daysAtOnce = sources.estate.listing.page({ limit: 1 }).total > LARGE_ESTATE ? 1 : DAYS_AT_ONCE;
  for (let back = days - 1; back >= 0; back -= daysAtOnce) {
    const piece = await samples.between(
      daysBefore(to, back),
      daysBefore(to, Math.max(0, back - daysAtOnce + 1)),
    );
    for (const sample of piece.filter(isShown)) {
      add(sample, false);
      if (sample.sandbox && !firsts.has(sample.connection)) firsts.set(sample.connection, sample);
    }
    await nextTurn();
  }
  for (const first of firsts.values()) {
    for (const sample of sandboxPast(first, from)) add(sample, true);
    await nextTurn();
  }

  function add({ day, connection, parts, unread }: Sample, madeUp: boolean): void {
    // Of the resources that list some nodes, they count under the first that the caller may read, as they do today.
    const seen = parts.filter(({ listedBy }) => {
      const address = listedBy.find((each) => canRead(caller, each));
      return address && isSelected(sources, filter, address);
    });
    if (seen.length === 0 && !canBrowse(caller, { connection })) return;
    const isMissed = (gap: Partial<Address>): boolean =>
      canBrowse(caller, gap) && (gap.id === undefined || isSelected(sources, filter, gap as Address));
    const sum = items.get(day) ?? { day, ...NOTHING };
    items.set(day, {
      day,
      nodes: seen.reduce((total, { nodes }) => total + nodes, sum.nodes),
      unpricedNodes: seen.reduce((total, { unpricedNodes }) => total + unpricedNodes, sum.unpricedNodes),
      monthly: sumMoney([...sum.monthly, ...seen.flatMap(({ onDemand, spot }) => [...onDemand, ...spot])]),
      spotMonthly: sumMoney([...sum.spotMonthly, ...seen.flatMap(({ spot }) => spot)]),
      incomplete: sum.incomplete || unread.some(isMissed),
      madeUp: sum.madeUp || (madeUp && seen.length > 0),
    });
  }

  return { items: [...items.values()].toSorted((a, b) => a.day.localeCompare(b.day)), from, to, sampling };
}
