import type { ConnectionSummary } from '#core/api/connections.ts';
import type { Tone } from './Badge.tsx';

export const HEALTH: Record<ConnectionSummary['health']['state'], { label: string; tone: Tone }> = {
  ok: { label: 'Healthy', tone: 'success' },
  loading: { label: 'Loading', tone: 'info' },
  degraded: { label: 'Degraded', tone: 'warning' },
  down: { label: 'Down', tone: 'danger' },
};

/** Gravest first. */
export const UNHEALTHY = ['down', 'degraded', 'loading'] as const;
