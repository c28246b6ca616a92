import type { ReactNode } from 'react';
import type { ChangeItem } from '#core/api/changes.ts';
import type { Money } from '#core/api/machines.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { difference, formatMonthly, formatSums } from '#core/machines/money.ts';
import { Tile, Tiles } from '#src/components/ui/Tiles.tsx';
import { isPlanned, type PlannedItem } from './items.ts';
import { ceilingRise, nodesReached, totalCost } from './sums.ts';

const signed = ({ amount, currency }: Money): string =>
  `${amount < 0 ? '−' : '+'}${formatMonthly({ amount: Math.abs(amount), currency })}`;

function CostTile({ items, unplanned = 0 }: { items: PlannedItem[]; unplanned?: number }): ReactNode {
  const cost = totalCost(items);
  const { before, after, nodes, unpricedNodes, unplacedNodes, resized } = cost;
  const uncounted = cost.uncounted + unplanned;
  const moved = difference(before, after);
  const isKnown = before.length > 0;
  const hasFigure = isKnown && (moved.length > 0 || resized === 0);
  const raised = items.filter(({ plan }) => ceilingRise(plan)).length;
  const uncompared = items.filter(({ plan }) => plan.machinesNotCompared).length;
  const notes = [
    raised > 0 && `Leaves out growth: ${counted(raised, 'item')} can cost more at the limit.`,
    uncompared > 0 && `The cost at the limit is not known for ${counted(uncompared, 'item')}.`,
    resized > 0 && `Leaves out the nodes started or removed by ${counted(resized, 'item')}.`,
    uncounted > 0 && `Leaves out ${counted(uncounted, 'item')} whose nodes are not known.`,
    unpricedNodes > 0 && `Leaves out ${counted(unpricedNodes, 'node')} without a price.`,
    unplacedNodes > 0 && `Nothing with a price could replace ${counted(unplacedNodes, 'node')}.`,
  ];
  const basis =
    moved.length > 0
      ? `From ${formatSums(before)} to ${formatSums(after)}, as nodes are renewed over time`
      : `${formatSums(before)} for ${counted(nodes, 'running node')}`;
  return (
    <Tile label="Running cost a month" large note={notes.filter(Boolean).join(' ')}>
      {hasFigure ? (
        moved.map(signed).join(' and ') || 'No change'
      ) : (
        <span className="ff-dim">No forecast</span>
      )}
      {isKnown && (
        <p className="ff-note">
          {basis}, at {cost.estimate ? 'partly estimated' : 'list'} prices
        </p>
      )}
    </Tile>
  );
}

/** What all the items come to. Each figure says what it leaves out. */
export function Totals({ items }: { items: ChangeItem[] }): ReactNode {
  const written = items.filter(({ state }) => state !== 'skipped');
  const planned = items.filter(isPlanned);
  const nodes = nodesReached(planned, 'replaces-nodes');
  const touched = nodesReached(planned, 'running-nodes');
  const unknown = planned.filter(({ plan }) => plan.impact === 'unknown').length;
  const uncounted = nodes.uncounted + touched.uncounted + unknown + written.length - planned.length;
  const skipped = items.length - written.length;
  const clusters = new Set(written.flatMap(({ cluster }) => cluster ?? [])).size;
  return (
    <Tiles>
      <Tile label="Items" large>
        {formatCount(written.length)}
        <p className="ff-note">
          {written.length === 0 ? 'All are skipped' : `In ${counted(clusters, 'cluster')}`}
          {written.length > 0 && skipped > 0 && `. ${formatCount(skipped)} more skipped`}
        </p>
      </Tile>
      <Tile
        label="Nodes replaced or removed"
        large
        note={
          uncounted > 0 ? `Leaves out ${counted(uncounted, 'item')} whose effect is not known.` : undefined
        }
      >
        {!nodes.exact && <span className="ff-dim">up to </span>}
        {formatCount(nodes.count)}
        {touched.count > 0 && (
          <p className="ff-note">
            {touched.exact ? '' : 'Up to '}
            {counted(touched.count, 'node')} can be changed in place or have pods evicted
          </p>
        )}
      </Tile>
      <CostTile items={planned} unplanned={written.length - planned.length} />
    </Tiles>
  );
}

export function ItemCost({ item }: { item: PlannedItem }): ReactNode {
  const { cost, machines, consequences } = item.plan;
  // The comparison of machines has the running cost in it.
  if (cost ? machines : !consequences.resizes) return null;
  return (
    <Tiles>
      <CostTile items={[item]} />
    </Tiles>
  );
}
