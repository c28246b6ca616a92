import { Button, useMantineColorScheme } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { LogOut, Monitor, Moon, RotateCcw, Sun } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Persona, Session } from '#core/api/connections.ts';
import { useAccess, useGateway } from '#src/api/context.ts';
import { messageOf } from '#src/api/error.ts';
import { useSession } from '#src/api/queries.ts';
import { signOut } from '#src/api/signIn.ts';
import { useToast } from '#src/app/toasts.tsx';
import { useViewAs } from '#src/app/viewAs.ts';
import { Segments } from '#src/components/ui/Segments.tsx';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import classes from './SidebarFooter.module.css';

const ResetDialog = onDemand(async () => (await import('./ResetDialog.tsx')).ResetDialog);

type Part = Persona | 'editor';

const PARTS: { value: Part; label: string }[] = [
  { value: 'editor', label: 'Editor' },
  { value: 'approver', label: 'Second person' },
  { value: 'proposer', label: 'Proposer' },
  { value: 'viewer', label: 'Viewer' },
];

export function SidebarFooter(): ReactNode {
  const session = useSession().data;
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  return (
    <div className={classes.footer}>
      {session?.sandbox && (session.role === 'editor' || session.viewingAs) && (
        <SandboxControls session={session} />
      )}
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

function SandboxControls({ session }: { session: Session }): ReactNode {
  const viewAs = useViewAs();
  const [resetting, setResetting] = useState(false);
  // The choice shows at once. The session follows, also when a page makes the choice.
  const [picked, setPicked] = useState<{ part: Part; during: Session }>();
  const part = picked?.during === session ? picked.part : (session.viewingAs ?? 'editor');
  const options = PARTS.filter(({ value }) => value === 'editor' || session.personas.includes(value));

  function play(next: Part): void {
    setPicked({ part: next, during: session });
    viewAs(next === 'editor' ? undefined : next);
  }

  return (
    <>
      {session.canResetSandbox && (
        <div className={classes.row}>
          Sandbox
          <Button
            variant="default"
            size="xs"
            aria-label="Reset sandbox"
            leftSection={<RotateCcw size={13} />}
            onClick={() => setResetting(true)}
          >
            Reset
          </Button>
        </div>
      )}
      <div className={options.length > 2 ? classes.parts : classes.row}>
        View as
        <Segments label="View as" value={part} onChange={play} options={options} />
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
  const { check } = useAccess();
  const toast = useToast();
  const leave = useMutation({
    mutationFn: () => signOut(gateway),
    onSuccess() {
      // A full load leaves nothing of this user in memory. With unsaved edits they may decline it.
      location.assign(gateway.url);
      void check();
    },
    onError: (error) => toast(`You are still signed in. ${messageOf(error)}`, 'danger'),
  });
  return (
    <Button variant="default" size="xs" leftSection={<LogOut size={13} />} onClick={() => leave.mutate()}>
      Sign out
    </Button>
  );
}
