import { Group, Progress } from '@mantine/core';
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
    <div role="group" aria-label={title} className="ff-card">
      <div className="ff-line">
        <b>
          {subject}
          {subject && ' · '}
          {title}
        </b>
        <Badge tone={TONES[state]}>
          {running && <LoaderCircle size={11} className="ff-spin" />}
          {state}
        </Badge>
        <p className="ff-dim">
          {detail}
          {detail && startedAt && ' · '}
          {startedAt && (
            <>
              started <RelativeTime at={startedAt} />
            </>
          )}
        </p>
        {children}
      </div>
      {running && percent !== undefined && (
        <Progress size={6} value={percent} aria-label={`Progress of ${title}`} />
      )}
      {steps.length > 0 && state !== 'succeeded' && <Steps steps={steps} />}
    </div>
  );
}

/** Counted by state, since a roll may have hundreds. */
function Steps({ steps }: { steps: NonNullable<Operation['steps']> }): ReactNode {
  const states = [...new Set(steps.map(({ state }) => state))];
  return (
    <Group gap="4px 24px" align="start" className="ff-secondary">
      {states.map((state) => {
        const names = steps.filter((step) => step.state === state).map(({ name }) => name);
        return (
          <details key={state}>
            <summary>
              {state} <strong>{names.length}</strong>
            </summary>
            <ul className={classes.steps}>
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
