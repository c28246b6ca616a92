import { Button } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError, messageOf } from '#src/api/error.ts';
import { EmptyState } from './EmptyState.tsx';

interface Props {
  error: unknown;
  /** What could not be done. Default: the problem's own title. */
  title?: string;
  page?: boolean;
  onRetry?: () => unknown;
}

export function ErrorState({ error, title, page, onRetry }: Props): ReactNode {
  const problem = error instanceof ApiError ? error.problem : undefined;
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        tone="danger"
        page={page}
        title={title ?? problem?.title ?? 'Something went wrong'}
        actions={
          onRetry && (
            <Button variant="default" onClick={() => onRetry()}>
              Try again
            </Button>
          )
        }
      >
        <p>{messageOf(error)}</p>
        {problem?.requestId && <p className="ff-mono">Request {problem.requestId}</p>}
      </EmptyState>
    </div>
  );
}
