import { memo, type ReactNode } from 'react';
import type { Price } from '#core/api/machines.ts';
import { describeSource, formatHourly } from './format.ts';

/** A price, marked when it is an estimate. */
export const Hourly = memo(function Hourly({
  price,
  aligned,
}: {
  price: Price;
  aligned?: boolean;
}): ReactNode {
  return (
    <span className="ff-number" title={`In ${price.region}. ${describeSource(price)}.`}>
      {price.estimate && <span className="ff-dim">≈</span>}
      {formatHourly(price.hourly, price.currency, aligned)}
    </span>
  );
});
