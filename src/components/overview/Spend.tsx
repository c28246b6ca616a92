import { Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Overview } from '#core/api/overview.ts';
import { counted } from '#core/form/words.ts';
import { formatMonthly } from '#core/machines/money.ts';
import { links } from '#src/app/links.ts';
import { PanelNote } from './Panel.tsx';
import classes from './Spend.module.css';

/** A column for each currency, since they are never added up. */
export function Spend({ costs, usage }: Pick<Overview, 'costs' | 'usage'>): ReactNode {
  if (costs.length === 0) return <PanelNote>No running node with a price was found.</PanelNote>;
  const { nodes, spotNodes, estimatedNodes, unpricedNodes, unreported } = usage;
  const basis =
    estimatedNodes === 0
      ? 'List'
      : estimatedNodes < nodes - unpricedNodes
        ? 'Partly estimated list'
        : 'Estimated list';
  return (
    <>
      <div className={classes.currencies}>
        {costs.map(({ currency, amount, clusters }) => (
          <div key={currency} role="group" aria-label={currency}>
            <p className="ff-note">
              <strong className="ff-total">{formatMonthly({ amount, currency })}</strong> in{' '}
              {counted(clusters.total, 'cluster')}
            </p>
            <ul>
              {clusters.items.map((cluster) => (
                <li key={cluster.name} className={classes.cluster}>
                  <Link to={links.cluster(cluster.name)} className="ff-truncate">
                    {cluster.name}
                  </Link>
                  <b>{formatMonthly({ amount: cluster.amount, currency })}</b>
                  <Progress
                    size={3}
                    value={amount > 0 ? (100 * cluster.amount) / amount : 0}
                    aria-label={`Share of ${cluster.name}`}
                  />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <PanelNote>
        {basis} prices of {counted(nodes, 'node')}, {Math.round((100 * spotNodes) / nodes)}% spot.
        {unreported > 0 && ` No node data for ${counted(unreported, 'resource')}.`}
      </PanelNote>
    </>
  );
}
