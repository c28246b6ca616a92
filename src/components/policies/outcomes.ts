import type { PolicyOutcome } from '#core/api/policies.ts';

interface Look {
  title: string;
  badge: string;
  tone: 'danger' | 'info' | 'warning';
}

export const OUTCOMES: Record<PolicyOutcome, Look> = {
  deny: { title: 'A policy forbids this', badge: 'Forbidden', tone: 'danger' },
  approval: { title: 'A policy asks for an approval', badge: 'Needs approval', tone: 'info' },
  warn: { title: 'A policy warns about this', badge: 'Warning', tone: 'warning' },
};
