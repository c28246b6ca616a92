import { Box, Group, Paper, Progress } from '@mantine/core';
import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Operation } from '#core/api/kinds.ts';
import { Badge, type Tone } from '#src/components/ui/Badge.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import classes from './OperationCard.module.css';

const TONES: Record<Operation['state'], Tone> = {
  running: 'info',
  succeeded: 'success',
  failed: 'danger',
  stopped: 'warning',
};

interface Props {
  operation: Operation;
  /** What it runs on, where the page does not say. */
  subject?: ReactNode;
  /** The way to stop it. */
  children?: ReactNode;
}

export function OperationCard({ operation, subject, children }: Props): ReactNode {
  const { title, state, detail, percent, startedAt, steps = [] } = operation;
  const running = state === 'running';
  return (
    <Paper withBorder radius="md" role="group" aria-label={title} className={classes.card}>
      <Group gap="4px 10px">
        <Box component="p" fw={500}>
          {subject}
          {subject && ' · '}
          {title}
        </Box>
        <Badge tone={TONES[state]}>
          {running && <LoaderCircle size={11} className="ff-spin" />}
          {state}
        </Badge>
        <Box component="p" flex="1 1 180px" c="dimmed">
          {detail}
          {detail && startedAt && ' · '}
          {startedAt && (
            <>
              started <RelativeTime at={startedAt} />
            </>
          )}
        </Box>
        {children}
      </Group>
      {running && percent !== undefined && (
        <Progress size={6} value={percent} aria-label={`Progress of ${title}`} />
      )}
      {steps.length > 0 && state !== 'succeeded' && <Steps steps={steps} />}
    </Paper>
  );
}

/** Counted by state, since a roll may have hundreds. */
function Steps({ steps }: { steps: NonNullable<Operation['steps']> }): ReactNode {
  const states = [...new Set(steps.map(({ state }) => state))];
  return (
    <Group gap="4px 24px" align="start" fz={13} c="var(--ff-text-secondary)">
      {states.map((state) => {
        const names = steps.filter((step) => step.state === state).map(({ name }) => name);
        return (
          <details key={state}>
            <summary>
              {state}{' '}
              <Box component="strong" ml={3} c="bright" fw={500}>
                {names.length}
              </Box>
            </summary>
            <ul className="ff-mono">
              {names.map((name, index) => (
                <li key={index}>{name}</li>
              ))}
            </ul>
          </details>
        );
      })}
    </Group>
  );
}
