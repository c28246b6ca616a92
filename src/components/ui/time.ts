const UNITS: [name: string, seconds: number][] = [
  ['y', 365 * 86_400],
  ['mo', 30 * 86_400],
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
  ['s', 1],
];

/** "5 min ago", "in 2 h". */
export function relativeTime(time: number, now: number): string {
  const seconds = Math.abs(now - time) / 1000;
  // The gateway's clock may be a little ahead of the browser's.
  const unit = seconds < (time > now ? 60 : 10) ? undefined : UNITS.find(([, size]) => seconds >= size);
  if (!unit) return 'just now';
  const span = `${Math.floor(seconds / unit[1])} ${unit[0]}`;
  return time > now ? `in ${span}` : `${span} ago`;
}

export function absoluteTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' });
}
