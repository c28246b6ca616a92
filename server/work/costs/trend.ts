import type { Address } from '#core/address.ts';
import type { CostDay, CostTrend } from '#core/api/costs.ts';
import { groupBy } from '#core/machines/collections.ts';
import { sumMoney } from '#core/machines/cost.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import { canBrowse, canRead, type Caller } from '#server/base/access/caller.ts';
import { inSlices } from '#server/base/in-slices.ts';
import type { Sampler } from '#server/state/usage/sampler.ts';
import {
  dayOf,
  daysBefore,
  totalOf,
  type Sample,
  type Samples,
  type SampleSummary,
  type SampleTotal,
} from '#server/state/usage/samples.ts';
import type { ReadSources } from '../read-sources.ts';
import { lookAtEstate } from '../reads/visible.ts';
import { isSelected, type CostFilter } from './filter.ts';
import { sandboxPast } from './sandbox-past.ts';

const MAX_WAIT_MS = 3000;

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
  const isSampled = async (): Promise<boolean> => sampler.isComplete(await samples.summaries(to, to));
  await lookAtEstate(sources, caller);
  if (!(await isSampled())) await waitAtMost(MAX_WAIT_MS, sampler.run());
  const sampling = !(await isSampled());

  // One database may have served other sandboxes. A real connection that was removed did cost what it did.
  const hasReal = connections.all.some(({ sandbox }) => !sandbox);
  const isShown = ({ connection, sandbox }: SampleSummary): boolean =>
    sandbox ? connections.find(connection)?.sandbox === true : hasReal;
  const isFiltered = Object.values(filter).some((value) => value !== undefined);

  const items = new Map<string, CostDay>();
  function add(day: string, share: SampleTotal, madeUp = false): void {
    const sum = items.get(day) ?? { day, ...NOTHING };
    items.set(day, {
      day,
      nodes: sum.nodes + share.nodes,
      unpricedNodes: sum.unpricedNodes + share.unpricedNodes,
      monthly: sumMoney([...sum.monthly, ...share.monthly]),
      spotMonthly: sumMoney([...sum.spotMonthly, ...share.spotMonthly]),
      incomplete: sum.incomplete || share.incomplete,
      madeUp: sum.madeUp || madeUp,
    });
  }

  function addVisiblePart(sample: Sample, madeUp = false): void {
    // Of the resources that list some nodes, they count under the first that the caller may read, as they do today.
    const parts = sample.parts.filter(({ listedBy }) => {
      const address = listedBy.find((each) => canRead(caller, each));
      return address && isSelected(sources, filter, address);
    });
    if (parts.length === 0 && !canBrowse(caller, { connection: sample.connection })) return;
    const unread = sample.unread.filter(
      (gap) =>
        canBrowse(caller, gap) && (gap.id === undefined || isSelected(sources, filter, gap as Address)),
    );
    add(sample.day, totalOf({ parts, unread }), madeUp && parts.length > 0);
  }

  const withPast = new Set<string>();
  const lacksPast = ({ sandbox, connection }: SampleSummary): boolean => sandbox && !withPast.has(connection);
  const seesTotal = (summary: SampleSummary): summary is Required<SampleSummary> =>
    summary.total !== undefined && !isFiltered && canRead(caller, { connection: summary.connection });

  const byDay = groupBy((await samples.summaries(from, to)).filter(isShown), ({ day }) => day);
  await inSlices(byDay, async ([day, summaries]) => {
    const totals = summaries.filter((summary) => !lacksPast(summary)).filter(seesTotal);
    if (totals.length === summaries.length) return totals.forEach(({ total }) => add(day, total));
    await inSlices((await samples.between(day, day)).filter(isShown), async (sample) => {
      addVisiblePart(sample);
      if (!lacksPast(sample)) return;
      withPast.add(sample.connection);
      await inSlices(sandboxPast(sample, from), (madeUp) => addVisiblePart(madeUp, true));
    });
  });
  return { items: [...items.values()].toSorted((a, b) => a.day.localeCompare(b.day)), from, to, sampling };
}
