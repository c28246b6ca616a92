import { Group, Stack } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import type { Address } from '#core/address.ts';
import { counted } from '#core/form/words.ts';
import { formatMonthly } from '#core/machines/money.ts';
import { resourcePath } from '#src/api/client.ts';
import { messageOf } from '#src/api/error.ts';
import { useRead } from '#src/api/queries.ts';
import { Monthly } from './Monthly.tsx';
import panel from './Panel.module.css';
import { Sources } from './Sources.tsx';

const REFRESH_MS = 60_000;
const MOST_LINES = 6;

/** What a resource's nodes cost. It shows nothing for one that has none, or whose nodes cannot be read. */
export function RunningCost({ address }: { address: Address }): ReactNode {
  const { data: cost, error } = useRead(`${resourcePath(address)}/cost`, {}, { refetchInterval: REFRESH_MS });
  const titleId = useId();
  if (!cost) return error && <p className="ff-note">The running cost is unknown. {messageOf(error)}</p>;
  if (cost.nodes === 0) return null;
  const rest = cost.lines.slice(MOST_LINES).reduce((total, { nodes }) => total + nodes, 0);
  return (
    <section aria-labelledby={titleId} className={panel.panel}>
      <div className="ff-head">
        <div>
          <h2 id={titleId} className="ff-caps">
            Running cost
          </h2>
          <p className={panel.total}>
            <strong className="ff-total">
              <Monthly cost={cost} />
            </strong>{' '}
            {cost.monthly.length > 0 && 'a month '}for{' '}
            {counted(cost.nodes - (cost.monthly.length > 0 ? cost.unpriced : 0), 'node')}
          </p>
        </div>
      </div>
      <Stack component="ul" gap={5}>
        {cost.lines.slice(0, MOST_LINES).map(({ type, capacity, region, nodes, monthly }) => (
          <Group
            component="li"
            key={`${type} ${capacity} ${region}`}
            justify="space-between"
            align="start"
            wrap="nowrap"
          >
            <span>
              {nodes} × <span className="ff-mono">{type}</span>{' '}
              <span className="ff-dim">
                {[capacity === 'spot' && 'spot', region].filter(Boolean).join(', ')}
              </span>
            </span>
            <span className="ff-number">
              {monthly ? formatMonthly(monthly) : <span className="ff-dim">Price unknown</span>}
            </span>
          </Group>
        ))}
        {rest > 0 && <li className="ff-dim">and {counted(rest, 'more node')}</li>}
      </Stack>
      <div className={panel.basis}>
        {cost.unpriced > 0 && (
          <p className="ff-note">Left out: {counted(cost.unpriced, 'node')} without a price.</p>
        )}
        <Sources sources={cost.sources} />
      </div>
    </section>
  );
}
