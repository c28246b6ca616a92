import { useEffect, useState } from 'react';

/** True from `milliseconds` after mounting. What a first paint can do without waits for it. */
export function useHasElapsed(milliseconds: number): boolean {
  const [elapsed, setElapsed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setElapsed(true), milliseconds);
    return () => clearTimeout(timer);
  }, [milliseconds]);
  return elapsed;
}
