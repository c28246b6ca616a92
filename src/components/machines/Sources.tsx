import { memo, type ReactNode } from 'react';
import type { PriceSource } from '#core/machines/catalog.ts';
import { unique } from '#core/machines/collections.ts';
import { describeSource } from './format.ts';

/** Where the prices on screen come from: how exact and how old at a glance, and each source on request. */
export const Sources = memo(function Sources({ sources }: { sources: PriceSource[] }): ReactNode {
  const [oldest] = sources.map(({ date }) => date).toSorted();
  if (oldest === undefined) return null;
  const estimates = sources.filter(({ estimate }) => estimate).length;
  const exactness = estimates === sources.length ? 'Estimated' : estimates > 0 ? 'Partly estimated' : 'Exact';
  return (
    <details className="ff-note">
      <summary className="ff-note">
        {exactness} list prices, as of {oldest}
      </summary>
      <ul className="ff-bullets">
        {unique(sources.map(describeSource)).map((source) => (
          <li key={source}>{source}</li>
        ))}
      </ul>
      <p>
        For Linux, without disks, traffic, tax or discounts.
        {estimates > 0 && (
          <>
            {' '}
            <code>fleetform catalog update</code> loads exact prices.
          </>
        )}
      </p>
    </details>
  );
});
