import type { ReactNode } from 'react';
import type { ConnectionError } from '#core/api/resources.ts';
import { Notice } from '#src/components/ui/Notice.tsx';

const MOST_REASONS = 3;

/** One notice for each connection that could not be read, wholly or in part. */
export function ConnectionErrors({ errors }: { errors: ConnectionError[] }): ReactNode {
  return [...new Set(errors.map(({ connection }) => connection))].map((connection) => {
    const own = errors.filter((error) => error.connection === connection);
    const partly = own.every(({ kind, parent }) => kind ?? parent);
    const reasons = [...new Set(own.map(({ message }) => message))];
    return (
      <Notice
        key={connection}
        tone="warning"
        title={`${partly ? 'Part of ' : ''}${connection} could not be read`}
      >
        {reasons.slice(0, MOST_REASONS).map((reason) => (
          <p key={reason}>{reason}</p>
        ))}
        {reasons.length > MOST_REASONS && <p>And {reasons.length - MOST_REASONS} more.</p>}
      </Notice>
    );
  });
}
