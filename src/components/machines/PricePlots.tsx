import { Group } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import type { MachineItem } from '#core/api/machines.ts';
import { groupBy } from '#core/machines/collections.ts';
import { Segments } from '#src/components/ui/Segments.tsx';
import classes from './Plot.module.css';
import { Plot, type Point } from './Plot.tsx';

const SIZES = { vcpus: 'vCPU', memoryGiB: 'GiB' };
const CAPACITIES = { onDemand: 'On-demand', spot: 'Spot' };

type Size = keyof typeof SIZES;
type Capacity = keyof typeof CAPACITIES;

function pointsOf(items: MachineItem[], size: Size, capacity: Capacity): Point[] {
  return items.flatMap((item) => {
    const [amount, price] = [item[size], item[capacity]];
    return amount && typeof price === 'object' ? [{ item, size: amount, price }] : [];
  });
}

/** Price against size, with a plot for each currency. `children` lead the row of controls. */
export function PricePlots({ items, children }: { items: MachineItem[]; children: ReactNode }): ReactNode {
  const [size, setSize] = useState<Size>('vcpus');
  const [chosen, choose] = useState<Capacity>('onDemand');
  const priced = (['onDemand', 'spot'] as const).filter((each) =>
    items.some((item) => typeof item[each] === 'object'),
  );
  const capacity = priced.includes(chosen) ? chosen : (priced[0] ?? chosen);
  const plots = useMemo(
    () => [...groupBy(pointsOf(items, size, capacity), ({ price }) => price.currency)],
    [items, size, capacity],
  );
  return (
    <>
      <Group gap="10px 14px">
        {children}
        <ul aria-label="Legend" className={classes.legend}>
          {items.some(({ architecture }) => architecture !== 'arm64') && (
            <li>
              <i />
              amd64
            </li>
          )}
          {items.some(({ architecture }) => architecture === 'arm64') && (
            <li>
              <i data-arm />
              arm64
            </li>
          )}
        </ul>
        {priced.length > 1 && (
          <Segments
            label="Price to plot"
            value={capacity}
            options={priced.map((value) => ({ value, label: CAPACITIES[value] }))}
            onChange={choose}
          />
        )}
        <Segments<Size>
          label="Size to plot"
          value={size}
          options={[
            { value: 'vcpus', label: 'vCPU' },
            { value: 'memoryGiB', label: 'Memory' },
          ]}
          onChange={setSize}
        />
      </Group>
      {plots.length > 0 && (
        <div className={classes.plots}>
          {plots.map(([currency, points]) => (
            <Plot
              key={currency}
              title={`${CAPACITIES[capacity]} price an hour, ${currency}`}
              unit={SIZES[size]}
              points={points}
            />
          ))}
        </div>
      )}
    </>
  );
}
