import { useState, type PointerEvent, type ReactNode } from 'react';
import type { CostDay, CostTrend } from '#core/api/costs.ts';
import { amountIn, formatMonthly } from '#core/machines/money.ts';
import classes from './Charts.module.css';
import { formatCompact, formatDay } from './words.ts';

const DAY_MS = 24 * 60 * 60_000;
/** Beyond this many days, gaps between the bars would be thinner than a pixel. */
const MOST_APART = 100;

/** The least round number that is not below `value`, and whose half is round too. */
function ceilingOf(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * unit >= value) ?? 10);
}

function describe({ day, monthly, spotMonthly, incomplete, madeUp }: CostDay, currency: string): string {
  const [all, spot] = [monthly, spotMonthly].map((sums) =>
    formatMonthly({ amount: amountIn(sums, currency), currency }),
  );
  return [
    `Sample of ${formatDay(day)}: ${all}`,
    `${spot} of it spot`,
    incomplete && 'not read in full',
    madeUp && 'made up',
  ]
    .filter(Boolean)
    .join(', ');
}

/** One bar a day. A slider lies over the bars, so that keys, touch and screen readers can each read any day. */
export function TrendChart({ trend, currency }: { trend: CostTrend; currency: string }): ReactNode {
  const { items, from, to } = trend;
  const [pickedDay, pick] = useState<string>();
  const slotOf = (day: string): number => (Date.parse(day) - Date.parse(from)) / DAY_MS;
  const slots = slotOf(to) + 1;
  const top = ceilingOf(Math.max(...items.map(({ monthly }) => amountIn(monthly, currency))));
  const picked = items.find(({ day }) => day === pickedDay) ?? items.at(-1);
  if (!picked) return null;

  function follow({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const distance = ({ day }: CostDay): number =>
      Math.abs(slotOf(day) + 0.5 - ((clientX - left) / width) * slots);
    pick(items.reduce((a, b) => (distance(b) < distance(a) ? b : a)).day);
  }

  const madeUp = items.filter((sample) => sample.madeUp).map(({ day }) => slotOf(day));
  const width = slots > MOST_APART ? 1 : 0.76;
  return (
    <div className={classes.trend}>
      <div className={classes.scale} aria-hidden>
        {[top, top / 2, 0].map((amount) => (
          <span key={amount}>{formatCompact({ amount, currency })}</span>
        ))}
      </div>
      <div
        className={classes.plot}
        onPointerMove={follow}
        onPointerDown={follow}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && pick(undefined)}
      >
        <svg viewBox={`0 0 ${slots} 100`} preserveAspectRatio="none" aria-hidden>
          {items.map((sample) => {
            const all = (100 * amountIn(sample.monthly, currency)) / top;
            const spot = (100 * amountIn(sample.spotMonthly, currency)) / top;
            const x = slotOf(sample.day) + (1 - width) / 2;
            return (
              <g key={sample.day} data-picked={sample === picked || undefined}>
                <rect className={classes.spot} x={x} width={width} y={100 - all} height={spot} />
                <rect
                  className={classes.onDemand}
                  x={x}
                  width={width}
                  y={100 - all + spot}
                  height={Math.max(0, all - spot)}
                />
                {sample.incomplete && (
                  <rect className={classes.gap} x={x} width={width} y={95 - all} height={3.5} />
                )}
              </g>
            );
          })}
        </svg>
        <input
          type="range"
          aria-label={`Daily samples in ${currency}`}
          aria-valuetext={describe(picked, currency)}
          max={items.length - 1}
          value={items.indexOf(picked)}
          onChange={({ currentTarget }) => pick(items[currentTarget.valueAsNumber]?.day)}
        />
      </div>
      <div className={classes.days} aria-hidden>
        {madeUp[0] !== undefined && (
          <i
            className={classes.madeUp}
            style={{
              marginLeft: `${(100 * madeUp[0]) / slots}%`,
              width: `${(100 * madeUp.length) / slots}%`,
            }}
          />
        )}
        <span>{formatDay(from)}</span>
        <span>Today</span>
      </div>
      <p className={classes.reading} aria-hidden>
        {describe(picked, currency)}
      </p>
    </div>
  );
}
