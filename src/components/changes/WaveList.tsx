import type { ReactNode } from 'react';
import type { ChangeItem } from '#core/api/changes.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { unique } from '#core/machines/collections.ts';
import { joinWords } from '#core/validation/wording.ts';
import classes from './Changes.module.css';
import { describeItem } from './ItemList.tsx';

const MOST_WAVES_SHOWN = 8;
const MOST_CLUSTERS_NAMED = 2;

interface Props {
  waves: { number: number; items: ChangeItem[] }[];
  /** The wave that it has got to, once it has been started. */
  current?: number;
  isDone?: boolean;
}

function describeWave(items: ChangeItem[]): string {
  const [only, another] = items;
  if (only && !another) return describeItem(only);
  return joinWords(unique(items.flatMap(({ cluster }) => cluster ?? [])), 'and', MOST_CLUSTERS_NAMED);
}

/** What each wave reaches, and how much of it is applied. */
export function WaveList({ waves, current, isDone }: Props): ReactNode {
  if (waves.length < 2) return null;
  const start = Math.max(0, Math.min((current ?? 0) - 2, waves.length - MOST_WAVES_SHOWN));
  const shown = waves.slice(start, start + MOST_WAVES_SHOWN);
  return (
    <ol className={classes.waves} aria-label="Waves">
      {shown.map(({ number, items }) => {
        const applied = items.filter(({ state }) => state === 'applied').length;
        return (
          <li
            key={number}
            aria-current={number === current && !isDone ? 'step' : undefined}
            data-done={applied === items.length}
          >
            <span className="ff-caps">Wave {number}</span>{' '}
            {current === undefined
              ? counted(items.length, 'item')
              : `${formatCount(applied)} of ${formatCount(items.length)} applied`}{' '}
            <span className="ff-dim">{describeWave(items)}</span>
          </li>
        );
      })}
      {shown.length < waves.length && <li>and {counted(waves.length - shown.length, 'other')}</li>}
    </ol>
  );
}
