import { Button } from '@mantine/core';
import { ArrowLeft } from 'lucide-react';
import { useSyncExternalStore, type ReactNode } from 'react';
import { Outlet, useLocation, useNavigate } from 'react-router';
import { useRefreshAll, useSession } from '#src/api/queries.ts';
import { useWhereabouts } from '#src/app/whereabouts.ts';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { SandboxBadge } from '#src/components/ui/SandboxBadge.tsx';
import { isFromHost, useArrival } from './arrival.ts';
import classes from './PanelFrame.module.css';
import { explain, useReportsToHost } from './reports.ts';
import type { HostTokens } from './tokens.ts';

/** What stands around a page in a panel: a way back, the sandbox mark, and one message when access fails. */
export function PanelFrame({ tokens }: { tokens: HostTokens }): ReactNode {
  const session = useSession();
  const fault = useSyncExternalStore(tokens.subscribe, tokens.fault);
  const refreshAll = useRefreshAll();
  const navigate = useNavigate();
  const { subject } = useWhereabouts();
  const { key, state } = useLocation();
  const top = useArrival();
  useReportsToHost();

  function retry(): void {
    tokens.reset();
    void refreshAll();
  }

  if (!session.data) {
    return session.error ? (
      <ErrorState title="This panel has no access" error={explain(session.error)} onRetry={retry} />
    ) : (
      <Loading page />
    );
  }
  const atStart = key === 'default' || isFromHost(state);
  return (
    <>
      <div ref={top} tabIndex={-1} className={classes.top} />
      <div className={classes.bar}>
        {!atStart && (
          <Button
            variant="subtle"
            size="xs"
            ml={-10}
            leftSection={<ArrowLeft size={14} />}
            onClick={() => void navigate(-1)}
          >
            Back
          </Button>
        )}
        <SandboxBadge connection={subject.connection} />
      </div>
      {fault && (
        <div className={classes.fault}>
          <Notice
            tone="warning"
            role="alert"
            title="This panel has lost its access"
            actions={
              <Button variant="default" size="xs" onClick={retry}>
                Try again
              </Button>
            }
          >
            {fault.message} Nothing that you typed is lost.
          </Notice>
        </div>
      )}
      <Outlet />
    </>
  );
}
