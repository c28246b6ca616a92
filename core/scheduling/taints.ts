import { labelTest } from '../requirements.ts';
import type { Misfit } from './misfit.ts';
import type { Taint } from './offer.ts';
import type { Toleration } from './pods.ts';

function tolerates({ key, operator = 'Equal', value = '', effect }: Toleration, taint: Taint): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false;
  if (operator === 'Exists') return true;
  if (operator === 'Equal') return value === (taint.value ?? '');
  return labelTest([{ key: taint.key, operator, values: [value] }])(taint.value ?? '');
}

export const isTolerated = (tolerations: Toleration[], taint: Taint): boolean =>
  tolerations.some((toleration) => tolerates(toleration, taint));

/** A taint that only prefers never makes a pod unschedulable. */
const BLOCKING = ['NoSchedule', 'NoExecute'];

export function taintMisfits(taints: Taint[], tolerations: Toleration[]): Misfit[] {
  return taints
    .filter((taint) => BLOCKING.includes(taint.effect) && !isTolerated(tolerations, taint))
    .map((taint) => {
      const name = taint.value ? `${taint.key}=${taint.value}` : taint.key;
      // Without the effect, a toleration of the same key and value would make the message look wrong.
      const isEffect = BLOCKING.some((effect) => isTolerated(tolerations, { ...taint, effect }));
      return {
        rule: 'taint',
        message: `does not tolerate ${taint.value ? '' : 'the taint '}${name}${isEffect ? `:${taint.effect}` : ''}`,
        remedy: taint.remove && { label: `Remove the taint ${name}`, edits: taint.remove },
      };
    });
}
