import { useEffect, useState } from 'react';

const DELAY_MS = 600;

/** True a moment after the form became usable. What it can do without at first, such as CEL, loads from then on. */
export function useSettled(): boolean {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return settled;
}
