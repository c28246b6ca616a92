import { useEffect, useState, type ReactNode } from 'react';
import { absoluteTime, relativeTime } from './time.ts';

const TICK = 5000;

/** `at` is an ISO time or milliseconds. Text that is no time is shown as it is. */
export function RelativeTime({ at }: { at: string | number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK);
    return () => clearInterval(timer);
  }, []);

  const time = new Date(at).getTime();
  if (Number.isNaN(time)) return at;
  return (
    <time dateTime={new Date(time).toISOString()} title={absoluteTime(time)}>
      {relativeTime(time, now)}
    </time>
  );
}
