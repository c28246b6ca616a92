import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { addressPath, type Address } from '#core/address.ts';
import { counted } from '#core/form/words.ts';
import { useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { RequestLink } from './PlaceLink.tsx';

const REFRESH_INTERVAL = 60_000;

interface Props {
  resource: Address;
  /** Another edit is about to be sent. */
  inReview?: boolean;
}

/** A resource's open pull requests, from the changes that the reader may see. */
export function OpenRequests({ resource, inReview }: Props): ReactNode {
  const within = addressPath(resource);
  const { data, error } = useRead(
    'changes',
    { view: 'open', within },
    { refetchInterval: REFRESH_INTERVAL, refetchOnMount: 'always' },
  );
  if (!data)
    return error && <p className="ff-dim">Its pull requests could not be looked for. {error.message}</p>;
  const open = data.items.flatMap((change) => {
    const request = change.items?.find((item) => item.resource === within)?.pullRequest;
    return request?.state === 'open' ? { change, request } : [];
  });
  if (open.length === 0) return null;
  return (
    <Notice
      tone={inReview ? 'warning' : 'info'}
      title={`${counted(open.length, 'pull request')} ${open.length === 1 ? 'is' : 'are'} ${inReview ? 'already ' : ''}open for this resource`}
    >
      <ul className="ff-bullets">
        {open.map(({ change: { id, title, author }, request }) => (
          <li key={id}>
            <RequestLink request={request} />:{' '}
            <Link className="ff-link" to={links.change(id)}>
              {title}
            </Link>
            , by {author}
          </li>
        ))}
        {data.nextCursor !== null && <li>and perhaps older ones</li>}
      </ul>
      {inReview && <p>This edit does not include what is waiting there, and may conflict with it.</p>}
    </Notice>
  );
}
