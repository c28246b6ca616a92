import { Button } from '@mantine/core';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Outlet, useNavigate, type Path } from 'react-router';
import { useAccess } from '#src/api/context.ts';
import { useCurrentPage } from '#src/app/currentPage.ts';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { SandboxBadge } from '#src/components/ui/SandboxBadge.tsx';
import { useArrival } from './arrival.ts';
import classes from './PanelFrame.module.css';
import { explain, useReportsToHost } from './reports.ts';

interface Props {
  /** Asks the host for a new token. */
  onRetry: () => void;
  pageBefore: () => Path | undefined;
}

/** What stands around a page in a panel: a way back, the sandbox mark, and one message when access fails. */
export function PanelFrame({ onRetry, pageBefore }: Props): ReactNode {
  const { session, failure, person } = useAccess();
  const navigate = useNavigate();
  const { subject } = useCurrentPage();
  const top = useArrival();
  useReportsToHost();

  if (!session) {
    if (!failure) return <Loading page />;
    return person.subject === undefined ? (
      <ErrorState title="This panel has no access" error={explain(failure)} onRetry={onRetry} />
    ) : (
      <ErrorState
        title="This panel has lost its access"
        error={`${explain(failure)} Any unsaved edits come back when the same person has access again.`}
        onRetry={onRetry}
      />
    );
  }
  const back = pageBefore();
  return (
    <>
      <div ref={top} tabIndex={-1} className={classes.top} />
      <div className={classes.bar}>
        {back && (
          <Button
            variant="subtle"
            size="xs"
            ml={-10}
            leftSection={<ArrowLeft size={14} />}
            onClick={() => void navigate(back)}
          >
            Back
          </Button>
        )}
        <SandboxBadge connection={subject.connection} />
      </div>
      <Outlet />
    </>
  );
}
