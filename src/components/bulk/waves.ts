import type { Waves } from '#core/api/changes.ts';
import { LONGEST_PAUSE_SECONDS } from '#core/bulk/limits.ts';

export interface TypedWaves {
  sizes: string;
  pause: string;
  waitForRollout?: boolean;
}

/** One resource first, so that a bad edit stops early. */
export const CAUTIOUS: TypedWaves = { sizes: '1, 5', pause: '60' };

/** Without sizes, all items are one wave. */
export function parseWaves({ sizes, pause, waitForRollout }: TypedWaves): {
  waves?: Waves;
  faults?: Partial<TypedWaves>;
} {
  const words = sizes.split(/[\s,;]+/).filter(Boolean);
  if (words.length === 0) return {};
  if (!words.every((word) => /^[1-9]\d{0,5}$/.test(word)))
    return { faults: { sizes: 'Give whole numbers above 0, such as 1, 5.' } };
  if (!/^\d*$/.test(pause.trim()) || Number(pause) > LONGEST_PAUSE_SECONDS)
    return { faults: { pause: `Give a whole number of seconds, up to ${LONGEST_PAUSE_SECONDS}.` } };
  return {
    waves: {
      sizes: words.map(Number),
      pauseSeconds: Number(pause),
      waitForRollout: waitForRollout || undefined,
    },
  };
}

/** The waves that the items will go in, if each is applied. */
export function inWaves<Item>(items: Item[], sizes: number[]): Item[][] {
  const waves: Item[][] = [];
  for (let start = 0; start < items.length;) {
    const end = start + (sizes[waves.length] ?? sizes.at(-1) ?? items.length);
    waves.push(items.slice(start, end));
    start = end;
  }
  return waves;
}

/** Sizes that also end a wave wherever the items' stage changes, so that one stage is checked before the next begins. */
export function brokenBetween(stages: unknown[], sizes: number[]): number[] {
  const broken: number[] = [];
  let isCut = false;
  for (let start = 0; start < stages.length; start += broken.at(-1) ?? 1) {
    const wave = stages.slice(start, start + (sizes[broken.length] ?? sizes.at(-1) ?? stages.length));
    const nextStage = wave.findIndex((stage) => stage !== wave[0]);
    isCut ||= nextStage > 0;
    broken.push(nextStage > 0 ? nextStage : wave.length);
  }
  return isCut ? broken : sizes;
}
