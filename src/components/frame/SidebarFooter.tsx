import { useMantineColorScheme } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { LogOut, Monitor, Moon, RotateCcw, Sun } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Session } from '#core/api/connections.ts';
import { useGateway } from '#src/api/context.ts';
import { messageOf } from '#src/api/error.ts';
import { useRefreshAll, useSession } from '#src/api/queries.ts';
import { signOut } from '#src/api/signIn.ts';
import { useToast } from '#src/app/toasts.tsx';
import { isViewingAsViewer, setViewingAsViewer } from '#src/app/viewAs.ts';
import { Segments } from '#src/components/ui/Segments.tsx';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import classes from './SidebarFooter.module.css';

const ResetDialog = onDemand(async () => (await import('./ResetDialog.tsx')).ResetDialog);

export function SidebarFooter(): ReactNode {
  const session = useSession().data;
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  return (
    <div className={classes.footer}>
      {session?.sandbox && <SandboxControls />}
      <div className={classes.row}>
        Theme
        <Segments
          label="Theme"
          value={colorScheme}
          onChange={setColorScheme}
          options={[
            { value: 'light', label: 'Light', icon: <Sun size={14} /> },
            { value: 'dark', label: 'Dark', icon: <Moon size={14} /> },
            { value: 'auto', label: 'System', icon: <Monitor size={14} /> },
          ]}
        />
      </div>
      {session?.via === 'cookie' && <Account session={session} />}
    </div>
  );
}

function SandboxControls(): ReactNode {
  const refreshAll = useRefreshAll();
  const [asViewer, setAsViewer] = useState(isViewingAsViewer);
  const [resetting, setResetting] = useState(false);

  function viewAs(role: Session['role']): void {
    setViewingAsViewer(role === 'viewer');
    setAsViewer(role === 'viewer');
    void refreshAll();
  }

  return (
    <>
      <div className={classes.row}>
        Sandbox
        <button
          type="button"
          className={classes.button}
          aria-label="Reset sandbox"
          onClick={() => setResetting(true)}
        >
          <RotateCcw size={13} />
          Reset
        </button>
      </div>
      <div className={classes.row}>
        View as
        <Segments
          label="View as"
          value={asViewer ? 'viewer' : 'editor'}
          onChange={viewAs}
          options={[
            { value: 'editor', label: 'Editor' },
            { value: 'viewer', label: 'Viewer' },
          ]}
        />
      </div>
      {resetting && <ResetDialog onClose={() => setResetting(false)} />}
    </>
  );
}

function Account({ session }: { session: Session }): ReactNode {
  return (
    <div className={`${classes.row} ${classes.account}`}>
      <div className="ff-truncate">
        <p className="ff-truncate" title={session.subject}>
          {session.subject}
        </p>
        <p className="ff-caps">{session.role}</p>
      </div>
      <SignOutButton />
    </div>
  );
}

export function SignOutButton(): ReactNode {
  const gateway = useGateway();
  const toast = useToast();
  const leave = useMutation({
    mutationFn: () => signOut(gateway),
    // A full load leaves nothing of this user in memory.
    onSuccess: () => location.assign(gateway.url),
    onError: (error) => toast(`You are still signed in. ${messageOf(error)}`, 'danger'),
  });
  return (
    <button type="button" className={classes.button} onClick={() => leave.mutate()}>
      <LogOut size={13} />
      Sign out
    </button>
  );
}
