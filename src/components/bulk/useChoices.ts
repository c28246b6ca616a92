import { useState } from 'react';
import type { Delivery } from '#core/api/changes.ts';
import { CAUTIOUS, type TypedWaves } from './waves.ts';

interface Chosen {
  dropped: string[];
  /** Absent until one is typed. */
  title?: string;
  waves: TypedWaves;
  /** The label of an order. Absent until one is picked. */
  first?: string;
  /** Absent until one is picked. */
  delivery?: Delivery;
}

export interface Choices extends Chosen {
  choose: (changed: Partial<Chosen>) => void;
}

/** What was chosen in a review. Its dialog holds them, so that they outlast a step back. */
export function useChoices(): Choices {
  const [chosen, setChosen] = useState<Chosen>({ dropped: [], waves: CAUTIOUS });
  return { ...chosen, choose: (changed) => setChosen((last) => ({ ...last, ...changed })) };
}
