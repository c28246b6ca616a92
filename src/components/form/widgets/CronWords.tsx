import { Cron } from 'croner';
import cronstrue from 'cronstrue';
import type { ReactNode } from 'react';
import classes from './widgets.module.css';

const MOMENT = new Intl.DateTimeFormat('en-GB', {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
  timeZone: 'UTC',
});

function explain(expression: string): { words: string; next: Date[] } | undefined {
  // Both libraries also read a sixth field, as seconds, which no provider does.
  if (!expression.startsWith('@') && expression.trim().split(/\s+/).length !== 5) return undefined;
  try {
    const words = cronstrue.toString(expression, { use24HourTimeFormat: true, verbose: true });
    return { words, next: new Cron(expression, { timezone: 'UTC' }).nextRuns(3) };
  } catch {
    return undefined;
  }
}

export function CronWords({ expression }: { expression: string }): ReactNode {
  const schedule = explain(expression);
  if (!schedule)
    return <p className={classes.aside}>Five fields: minute, hour, day of month, month, day of week.</p>;
  return (
    <p className={classes.aside}>
      <strong>{schedule.words} (UTC).</strong>{' '}
      {schedule.next.length > 0
        ? `Next: ${schedule.next.map((run) => MOMENT.format(run)).join(' · ')}`
        : 'It never runs.'}
    </p>
  );
}
