import { Group } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { memo, useMemo, useState, type PointerEvent, type ReactNode } from 'react';
import type { MachineItem, Price } from '#core/api/machines.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { formatHourly } from './format.ts';
import { Hourly } from './Hourly.tsx';
import classes from './Plot.module.css';
import { logScale, type Scale } from './scale.ts';

export interface Point {
  item: MachineItem;
  size: number;
  price: Price;
}

const HEIGHT = 230;
const INSET = { top: 6, right: 8, bottom: 24, left: 54 };
const REACH_PX = 24;
const TICK_WIDTH_PX = 70;

interface Props {
  title: string;
  unit: string;
  points: [Point, ...Point[]];
}

export function Plot({ title, unit, points }: Props): ReactNode {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const [pointed, setPointed] = useState<Point>();
  const [x, y] = useMemo(
    () => [
      logScale(
        points.map(({ size }) => size),
        2,
        [INSET.left, width - INSET.right],
        width / TICK_WIDTH_PX - 1,
      ),
      logScale(
        points.map(({ price }) => price.hourly),
        10,
        [HEIGHT - INSET.bottom, INSET.top],
        8,
      ),
    ],
    [points, width],
  );

  function pointAt({ currentTarget, clientX, clientY }: PointerEvent): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    const distance = ({ size, price }: Point): number =>
      Math.hypot(x.position(size) - clientX + left, y.position(price.hourly) - clientY + top);
    const nearest = points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    setPointed(distance(nearest) <= REACH_PX ? nearest : undefined);
  }

  const active = pointed && points.includes(pointed) ? pointed : undefined;
  return (
    <figure className={classes.plot}>
      <Group component="figcaption" justify="space-between" gap={12} wrap="nowrap" h={24} fz="xs">
        <span className="ff-caps">{title}</span>
        {active && (
          <span className="ff-truncate">
            <span className="ff-mono">{active.item.type}</span>{' '}
            <span className="ff-dim">
              {active.item.vcpus} vCPU, {active.item.memoryGiB} GiB
            </span>{' '}
            <Hourly price={active.price} />
          </span>
        )}
      </Group>
      <div ref={ref}>
        <svg
          role="img"
          aria-label={`${title}, against ${unit}, for ${counted(points.length, 'type')}. The table has the figures.`}
          width="100%"
          height={HEIGHT}
          onPointerMove={pointAt}
          onPointerLeave={() => setPointed(undefined)}
        >
          {width > 0 && <Marks points={points} unit={unit} x={x} y={y} width={width} />}
          {active && (
            <circle
              className={classes.ring}
              cx={x.position(active.size)}
              cy={y.position(active.price.hourly)}
              r={6.5}
            />
          )}
        </svg>
      </div>
    </figure>
  );
}

type MarksProps = Omit<Props, 'title'> & { x: Scale; y: Scale; width: number };

/** Apart from the pointer's ring, so that moving it does not redraw a thousand marks. */
const Marks = memo(function Marks({ points, unit, x, y, width }: MarksProps): ReactNode {
  const radius = points.length > 200 ? 2.75 : 4;
  return (
    <>
      {y.ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${y.position(tick)})`}>
          <line x1={INSET.left} x2={width - INSET.right} />
          <text x={INSET.left - 8} dy="0.32em" textAnchor="end">
            {formatHourly(tick, points[0].price.currency)}
          </text>
        </g>
      ))}
      {x.ticks.map((tick, index) => (
        <text key={tick} x={x.position(tick)} y={HEIGHT - 6} textAnchor="middle">
          {formatCount(tick)}
          {index === 0 && ` ${unit}`}
        </text>
      ))}
      {points.map(({ item, size, price }) => {
        // Arm has a shape of its own as well as a colour.
        const at = `translate(${x.position(size)} ${y.position(price.hourly)})`;
        const diamond = `M0 ${-radius - 1}L${radius + 1} 0L0 ${radius + 1}L${-radius - 1} 0Z`;
        return item.architecture === 'arm64' ? (
          <path key={item.type} className={classes.arm} transform={at} d={diamond} />
        ) : (
          <circle key={item.type} className={classes.x86} transform={at} r={radius} />
        );
      })}
    </>
  );
});
