import type { Waves } from '#core/api/changes.ts';
import { isOpen, stateOf, type ChangeRecord, type ChangeHead, type Wave } from './record.ts';

export const FIRST_WAVE: Wave = { number: 1, applied: 0 };

const sizeOf = (waves: Waves | undefined, number: number): number =>
  waves?.sizes[number - 1] ?? waves?.sizes.at(-1) ?? Infinity;

/** Only applied items count, so a first wave that was skipped or refused is made up for. */
export const isFull = ({ waves, wave = FIRST_WAVE }: ChangeHead): boolean =>
  wave.applied >= sizeOf(waves, wave.number);

/** As `Date.now()` counts. */
export const pauseEndOf = ({ waves, wave }: ChangeHead): number =>
  Date.parse(wave?.lastAppliedAt ?? '') + (waves?.pauseSeconds ?? 0) * 1000;

/** Each item's wave: the one that it went in, or will go in if all before it are applied. */
export function wavesOf({ head, items }: ChangeRecord): (number | undefined)[] {
  let { number, applied } = head.wave ?? FIRST_WAVE;
  applied += items.filter(({ status }) => status === 'sent').length;
  return items.map((item) => {
    if (!isOpen(item)) return item.wave;
    if (stateOf(item) !== 'pending' || head.state === 'rejected') return undefined;
    if (applied >= sizeOf(head.waves, number)) [number, applied] = [number + 1, 0];
    applied++;
    return number;
  });
}
