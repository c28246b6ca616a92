import { onDemand } from '#src/components/ui/onDemand.tsx';

export const Rollout = onDemand(async () => (await import('./Rollout.tsx')).Rollout);
