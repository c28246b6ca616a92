import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnections } from '#src/api/queries.ts';
import { Badge } from './Badge.tsx';

/** Marks an imitation: one connection, or all of them. A real connection never carries the mark. */
export function SandboxBadge({ connection }: { connection?: string }): ReactNode {
  const all = useConnections().data?.items ?? [];
  const named = all.filter(({ id }) => id === connection);
  const meant = named.length > 0 ? named : all;
  if (!meant.some(({ sandbox }) => sandbox)) return null;
  return (
    <Badge tone="warning">
      <FlaskConical size={11} />
      {meant.every(({ sandbox }) => sandbox) ? 'Sandbox' : 'Partly sandbox'}
    </Badge>
  );
}
