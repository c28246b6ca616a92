import type { Fact } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import { fact } from '../kit/facts.ts';
import { numberAt } from './wire.ts';

/** "2–10", "at least 2" or "up to 10". */
export function rangeFact(label: string, document: JsonObject, lowAt: Pointer, highAt: Pointer): Fact[] {
  const [low, high] = [numberAt(document, lowAt), numberAt(document, highAt)];
  if (high === undefined) return fact(label, low === undefined ? undefined : `at least ${low}`);
  return fact(label, low === undefined ? `up to ${high}` : `${low}–${high}`);
}

export const spotShareFact = (document: JsonObject, pointer: Pointer): Fact[] =>
  fact('Spot share', numberAt(document, pointer), { unit: '%' });
