import { Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CostForecast, Move } from '#core/api/machines.ts';
import { counted } from '#core/form/words.ts';
import { difference, formatMonthly, formatSums } from '#core/machines/money.ts';

const MOST_MOVES = 4;

function Side({ side, other }: { side: Move['from']; other: Move['from'] }): ReactNode {
  const details = [side.capacity === 'spot' && 'spot', side.region !== other.region && side.region];
  return (
    <>
      {side.nodes} × <span className="ff-mono">{side.type}</span> {details.filter(Boolean).join(', ')}
    </>
  );
}

/** What a change does to the cost of the nodes that run. */
export function Forecast({ cost }: { cost: CostForecast }): ReactNode {
  const { before, after, nodes, unpricedNodes, unplacedNodes, moves, estimate, unavailable } = cost;
  if (unavailable !== undefined)
    return <p className="ff-note">The running nodes were not priced. {unavailable}</p>;
  if (before.length === 0) return null;
  const notes = [
    moves.length > 0 && 'Once the nodes have been replaced, if their workloads can move.',
    estimate && 'Prices are estimated.',
    unpricedNodes > 0 && `Left out: ${counted(unpricedNodes, 'node')} without a price.`,
    unplacedNodes > 0 &&
      `Nothing with a price could replace ${counted(unplacedNodes, 'node')}, so they count as they are.`,
  ];
  return (
    <div className="ff-card" role="group" aria-label="Running cost">
      <Group justify="space-between" gap="2px 16px">
        <p>
          <span className="ff-dim">A month of {counted(nodes - unpricedNodes, 'running node')}:</span>{' '}
          {moves.length > 0
            ? `from ${formatSums(before)} to ${formatSums(after)}`
            : `${cost.resizes ? 'now' : 'stays at'} ${formatSums(before)}`}
        </p>
        <Group gap={12}>
          {difference(before, after).map(({ amount, currency }) => (
            <strong key={currency} data-tone={amount < 0 ? 'success' : 'warning'}>
              {formatMonthly({ amount: Math.abs(amount), currency })} {amount < 0 ? 'less' : 'more'}
            </strong>
          ))}
        </Group>
      </Group>
      {moves.length > 0 && (
        <Stack component="ul" gap={2} fz="xs" className="ff-secondary">
          {moves.slice(0, MOST_MOVES).map(({ from, to }, rank) => (
            <li key={rank}>
              <Side side={from} other={to} /> <span className="ff-dim">to</span>{' '}
              <Side side={to} other={from} />
            </li>
          ))}
          {moves.length > MOST_MOVES && <li className="ff-dim">and {moves.length - MOST_MOVES} more</li>}
        </Stack>
      )}
      {notes.some(Boolean) && <p className="ff-note">{notes.filter(Boolean).join(' ')}</p>}
    </div>
  );
}
