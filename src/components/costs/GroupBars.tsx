import type { ReactNode } from 'react';
import type { CostGroup } from '#core/api/costs.ts';
import { amountIn, formatMonthly } from '#core/machines/money.ts';
import classes from './Charts.module.css';
import { formatShare } from './words.ts';

const MOST_BARS = 8;

interface Bar {
  title: string;
  amount: number;
  spot: number;
}

const sumOf = (bars: Bar[], part: 'amount' | 'spot'): number => bars.reduce((sum, bar) => sum + bar[part], 0);

/** The dearest groups in one currency. The rest are summed up in a last line. */
export function GroupBars({ groups, currency }: { groups: CostGroup[]; currency: string }): ReactNode {
  const all = groups
    .map(({ title, monthly, spotMonthly }) => ({
      title,
      amount: amountIn(monthly, currency),
      spot: amountIn(spotMonthly, currency),
    }))
    .filter(({ amount }) => amount > 0)
    .toSorted((a, b) => b.amount - a.amount);
  const shown = all.length > MOST_BARS + 1 ? all.slice(0, MOST_BARS) : all;
  const rest = all.slice(shown.length);
  const [total, longest] = [sumOf(all, 'amount'), all[0]?.amount ?? 0];
  const figures = (amount: number): ReactNode => (
    <>
      <b>{formatMonthly({ amount, currency })}</b> <small>{formatShare(amount, total)}</small>
    </>
  );
  return (
    <ol className={classes.bars}>
      {shown.map(({ title, amount, spot }, rank) => (
        <li key={rank}>
          <span className="ff-truncate" title={title}>
            {title}
          </span>{' '}
          <span className={classes.bar} aria-hidden>
            <i className={classes.onDemand} style={{ width: `${(100 * (amount - spot)) / longest}%` }} />
            <i className={classes.spot} style={{ width: `${(100 * spot) / longest}%` }} />
          </span>
          {figures(amount)}
        </li>
      ))}
      {rest.length > 0 && (
        <li>
          <span className="ff-dim">{rest.length} others</span> <span className={classes.bar} />
          {figures(sumOf(rest, 'amount'))}
        </li>
      )}
    </ol>
  );
}
