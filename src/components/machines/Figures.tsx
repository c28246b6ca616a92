import { memo, type ReactNode } from 'react';
import type { MachineSummary, TypePrice } from '#core/api/machines.ts';
import { formatLimit, formatRange } from './format.ts';
import { Hourly } from './Hourly.tsx';
import classes from './Panel.module.css';

/** The cheapest rates and the cost at the limit, with a line for each currency. */
export const Figures = memo(function Figures({
  report: { total, prices, limit },
}: {
  report: MachineSummary;
}): ReactNode {
  if (total === 0) return null;
  if (prices.length === 0) return <p className="ff-note">No price is known for these types.</p>;
  const ranges = prices.flatMap(({ monthly, currency }) => (monthly ? formatRange(monthly, currency) : []));
  return (
    <dl className={classes.figures}>
      <Cheapest label="Cheapest vCPU" prices={prices.map(({ perVcpu }) => perVcpu)} />
      <Cheapest label="Cheapest GiB" prices={prices.map(({ perGiB }) => perGiB)} />
      {limit && ranges.length > 0 && (
        <div className={classes.wide}>
          <dt className="ff-note">A month at the limit of {formatLimit(limit)}</dt>
          <dd>
            {ranges.map((range, index) => (
              <span key={range}>
                {index > 0 && <span className="ff-dim"> or </span>}
                <span className={classes.range}>{range}</span>
              </span>
            ))}
          </dd>
        </div>
      )}
    </dl>
  );
});

function Cheapest({ label, prices }: { label: string; prices: TypePrice[] }): ReactNode {
  return (
    <div>
      <dt className="ff-note">{label}</dt>
      {prices.map((price) => (
        <dd key={price.currency}>
          <Hourly price={price} />
          <span className="ff-note">/h</span>
          <small>
            <span className="ff-mono">{price.type}</span>
            {price.capacity === 'spot' && ' spot'}
          </small>
        </dd>
      ))}
    </div>
  );
}
