import { Box, Group, Stack } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { CostBreakdown, CostTrend } from '#core/api/costs.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { amountIn, formatMonthly } from '#core/machines/money.ts';
import { messageOf } from '#src/api/error.ts';
import { Sources } from '#src/components/machines/Sources.tsx';
import { Badge } from '#src/components/ui/Badge.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { CurrencyColumns } from './CurrencyColumns.tsx';
import { Legend } from './Legend.tsx';
import { TrendChart } from './TrendChart.tsx';
import { currenciesOf, formatDay, formatShare, omissionsOf, unreadConnections } from './words.ts';

/** Between the first and the last sample, unless either has a gap: the difference might then be only that. */
function movement({ items }: CostTrend, currency: string): string | undefined {
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last || first === last || first.incomplete || last.incomplete) return undefined;
  const [then, now] = [amountIn(first.monthly, currency), amountIn(last.monthly, currency)];
  if (then === 0) return undefined;
  const change =
    now === then ? 'level' : `${now > then ? 'up' : 'down'} ${formatShare(Math.abs(now - then), then)}`;
  return `${change} since ${formatDay(first.day)}`;
}

function trendNote({ data, error }: UseQueryResult<CostTrend>): string | undefined {
  if (error) return `The trend could not be read. ${messageOf(error)}`;
  if (!data) return undefined;
  const madeUp = data.items.findLast((sample) => sample.madeUp);
  if (madeUp) return `The sandbox's days up to ${formatDay(madeUp.day)} are made up.`;
  if (data.sampling) return "Today's sample is being taken.";
  return data.items.length < 2 ? 'One sample is kept each day, so the trend grows from here.' : undefined;
}

/** The month's total and its trend, with all that qualifies them. */
export function Totals({
  costs,
  trend,
}: {
  costs: CostBreakdown;
  trend: UseQueryResult<CostTrend>;
}): ReactNode {
  const { total, sources, incomplete } = costs;
  const omissions = [...unreadConnections(incomplete), ...omissionsOf(total)];
  // A currency that nothing is billed in any more still has its past.
  const past = trend.data?.items.flatMap(({ monthly }) => currenciesOf(monthly)) ?? [];
  const currencies = [...new Set([...currenciesOf(total.monthly), ...past])];
  return (
    <Stack gap={12}>
      {omissions.length > 0 && (
        <Notice tone="warning" title="The real cost may be higher">
          These figures leave out {new Intl.ListFormat('en').format(omissions)}.
        </Notice>
      )}
      <CurrencyColumns subject="Total" currencies={currencies}>
        {(currency) => {
          const amount = amountIn(total.monthly, currency);
          const onSpot = amountIn(total.spotMonthly, currency);
          const spot = onSpot > 0 ? `${formatShare(onSpot, amount)} of it spot` : 'No spot';
          return (
            <>
              <div>
                <Group gap={8} align="baseline">
                  <Box component="strong" fz={32} fw={400} lh="40px" lts="-0.02em">
                    {formatMonthly({ amount, currency })}
                  </Box>
                  <span className="ff-dim">a month</span>
                  {sources.some((source) => source.currency === currency && source.estimate) && (
                    <Badge>Estimated</Badge>
                  )}
                </Group>
                <p className="ff-secondary">
                  {[spot, trend.data && movement(trend.data, currency)].filter(Boolean).join(' · ')}
                </p>
              </div>
              {trend.data && <TrendChart trend={trend.data} currency={currency} />}
            </>
          );
        }}
      </CurrencyColumns>
      {currencies.length > 0 && (
        <Legend
          withGaps={trend.data?.items.some((sample) => sample.incomplete)}
          withMadeUp={trend.data?.items.some((sample) => sample.madeUp)}
        />
      )}
      <div>
        <p className="ff-note">
          {counted(total.nodes, 'node')} with {formatCount(total.vcpus)} vCPU
          {total.estimatedNodes > 0 && `, ${formatCount(total.estimatedNodes)} at an estimated price`}.{' '}
          {total.unreported > 0 &&
            `Not counted: ${counted(total.unreported, 'resource')} of kinds that report no nodes. `}
          {currencies.length > 1 && 'Currencies are never converted. '}
          {trendNote(trend)}
        </p>
        <Sources sources={sources} />
      </div>
    </Stack>
  );
}
