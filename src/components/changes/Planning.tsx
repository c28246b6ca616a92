import { Progress as Bar, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatCount } from '#core/form/words.ts';
import type { Progress } from '#src/api/changes.ts';
import { Loading } from '#src/components/ui/Loading.tsx';

/** Stands in for a review while its items are planned. */
export function Planning({ progress }: { progress: Progress | undefined }): ReactNode {
  if (!progress || progress.total === 1) return <Loading rows={3} />;
  return (
    <Stack gap={8} py={24} className="ff-secondary">
      Planned {formatCount(progress.done)} of {formatCount(progress.total)} items
      <Bar value={(100 * progress.done) / progress.total} aria-label="Planned" />
    </Stack>
  );
}
