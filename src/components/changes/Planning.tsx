import type { ReactNode } from 'react';
import { formatCount } from '#core/form/words.ts';
import type { Progress } from '#src/api/changes.ts';
import { Loading } from '#src/components/ui/Loading.tsx';
import classes from './Changes.module.css';

/** Stands in for a review while its items are planned. */
export function Planning({ progress }: { progress: Progress | undefined }): ReactNode {
  if (!progress || progress.total === 1) return <Loading rows={3} />;
  return (
    <label className={classes.planning}>
      Planned {formatCount(progress.done)} of {formatCount(progress.total)} items
      <progress value={progress.done} max={progress.total} />
    </label>
  );
}
