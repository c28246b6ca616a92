import type { ReactNode } from 'react';
import type { Address } from '#core/address.ts';
import { resourcePath } from '#src/api/client.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { ResourceLinks } from './ResourceLinks.tsx';
import classes from './Rows.module.css';

/** What a resource uses and what uses it. Nothing is drawn for one that has no relations. */
export function Relations({ address }: { address: Address }): ReactNode {
  const { data, error } = useRead(`${resourcePath(address)}/relations`, undefined, {
    refetchInterval: REFRESH_INTERVAL,
  });
  if (!data)
    return error && <Notice tone="warning">Related resources could not be read. {error.message}</Notice>;
  const groups = Object.entries({ Uses: data.uses, 'Used by': data.usedBy }).filter(
    ([, { length }]) => length > 0,
  );
  return (
    <>
      {groups.map(([title, resources]) => (
        <div key={title} className={classes.related}>
          <div className="ff-head">
            <h2 className="ff-caps">{title}</h2>
            {!data.complete && (
              <small data-tone="warning">
                Part of {address.connection} could not be read, so there may be more.
              </small>
            )}
          </div>
          <ResourceLinks label={title} resources={resources} />
        </div>
      ))}
      {data.missing.map(({ kindTitle, id }) => (
        <Notice key={`${kindTitle}/${id}`} tone="warning">
          It names the {kindTitle} <span className="ff-mono">{id}</span>, which {address.connection} does not
          have.
        </Notice>
      ))}
    </>
  );
}
