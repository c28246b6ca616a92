export const DAY_MS = 24 * 60 * 60_000;
export const PRUNE_EVERY_MS = 60 * 60_000;

export const daysAgo = (days: number): Date => new Date(Math.max(0, Date.now() - days * DAY_MS));
