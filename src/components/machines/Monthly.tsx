import type { ReactNode } from 'react';
import type { Cost } from '#core/api/machines.ts';
import { formatMonthly } from '#core/machines/money.ts';

/** A sum in each currency, side by side: they are never added up. */
export function Monthly({ cost: { monthly, nodes } }: { cost: Pick<Cost, 'monthly' | 'nodes'> }): ReactNode {
  if (monthly.length === 0) return <span className="ff-dim">{nodes > 0 ? 'Price unknown' : '–'}</span>;
  return monthly.map((money, index) => (
    <span key={money.currency}>
      {index > 0 && <span className="ff-dim"> and </span>}
      <span className="ff-number">{formatMonthly(money)}</span>
    </span>
  ));
}
