import type { ReactNode } from 'react';
import type { ChangeItem, ItemState, StoredChange } from '#core/api/changes.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { groupBy } from '#core/machines/collections.ts';
import { MixBar, type Share } from '#src/components/ui/MixBar.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { absoluteTime } from '#src/components/ui/time.ts';
import { WaveList } from './WaveList.tsx';
import { ITEM_STATES } from './words.ts';

const sharesOf = (items: ChangeItem[]): Share[] =>
  (Object.keys(ITEM_STATES) as ItemState[]).map((state) => ({
    ...ITEM_STATES[state],
    count: items.filter((item) => item.state === state).length,
  }));

function Status({
  change: { state, progress, waves },
  count,
}: {
  change: StoredChange;
  count: number;
}): ReactNode {
  if (!progress) {
    const pause = waves?.pauseSeconds ? `, ${counted(waves.pauseSeconds, 'second')} apart` : '';
    return `${counted(count, 'wave')}${pause}. Each starts only when the last one's resources are no less healthy than before${waves?.waitForRollout ? ', and their nodes have been replaced' : ''}.`;
  }
  const wave = `wave ${formatCount(progress.wave)} of ${formatCount(progress.waves)}`;
  if (state === 'applied') return `Applied in ${counted(progress.waves, 'wave')}.`;
  if (state !== 'applying') return `It got as far as ${wave}.`;
  if (progress.waitingFor !== undefined) return `Waiting after ${wave}. ${progress.waitingFor}`;
  if (progress.nextWaveAt === undefined) return `Applying ${wave}.`;
  return `Pausing after ${wave}, until ${absoluteTime(Date.parse(progress.nextWaveAt))}.`;
}

/** How the items are spread over waves, and how far each has got. */
export function Waves({ change }: { change: StoredChange }): ReactNode {
  const sent = change.items.filter(({ state }) => state !== 'skipped');
  const waves = [...groupBy(sent, ({ wave }) => String(wave ?? ''))]
    .filter(([number]) => number !== '')
    .map(([number, items]) => ({ number: Number(number), items }))
    .toSorted((a, b) => a.number - b.number);
  const current = change.progress?.wave;
  if (waves.length < 2 && current === undefined) return null;

  return (
    <Section title={waves.length > 1 ? 'Waves' : 'Progress'}>
      <p role="status">
        <Status change={change} count={waves.length} />
      </p>
      {current !== undefined && <MixBar shares={sharesOf(sent)} legend="inline" />}
      <WaveList waves={waves} current={current} isDone={change.state === 'applied'} />
    </Section>
  );
}
