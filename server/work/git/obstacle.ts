import { labelsAlong } from '#core/form/field.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';

/** A field as the form names it. */
export const labelOf = (schema: Schema, path: Pointer): string => labelsAlong(schema, path).join(' › ');

/** A line of a file in a repository. */
export interface Spot {
  path: string;
  line?: number;
}

/** Why a change cannot be made in Git, and where a person would make it. The message never quotes a hidden value. */
export class Obstacle extends Error {
  override readonly name = 'Obstacle';
  readonly spot: Spot | undefined;
  /** Who else depends on the value. */
  readonly others: string[];

  constructor(message: string, spot?: Spot, others: string[] = []) {
    super(message);
    this.spot = spot;
    this.others = others;
  }
}

/** Gives a place to the obstacles that `work` meets and cannot place itself. */
export function at<Result>(spot: Spot, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Obstacle && !error.spot) throw new Obstacle(error.message, spot, error.others);
    throw error;
  }
}
