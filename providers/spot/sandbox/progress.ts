import { randomBytes } from 'node:crypto';
import type { Roll, State } from './state.ts';

export const BATCH_MS = 8000;

/** A roll of a group with this name fails in its second batch. */
export const FAILING_ROLL = 'fault-roll-fails';

/** An id of the same form as `id`. */
export const successorOf = (id: string): string => id.slice(0, -6) + randomBytes(3).toString('hex');

function finishBatch(state: State, roll: Roll, at: number): void {
  const groups = state.groups.filter(({ item }) => roll.groupIds.some((id) => id === item.id));
  if (roll.finishedBatches > 0 && groups.some(({ item }) => item.name === FAILING_ROLL)) {
    roll.status = 'FAILED';
    return;
  }
  const batch = roll.batches[roll.finishedBatches] ?? [];
  for (const machine of groups.flatMap(({ machines }) => machines)) {
    if (!batch.includes(machine.id)) continue;
    machine.id = successorOf(machine.id);
    machine.createdAt = new Date(at).toISOString();
  }
  roll.finishedBatches += 1;
  if (roll.finishedBatches >= roll.batches.length) roll.status = 'COMPLETED';
}

/** Rolls move with the clock, so they need no timer and carry on after a restart. True when any moved. */
export function advanceRolls(state: State): boolean {
  let moved = false;
  for (const roll of state.rolls) {
    const due = (): number =>
      Date.parse(roll.createdAt) + (roll.finishedBatches + 1) * (roll.batchMs ?? BATCH_MS);
    while (roll.status === 'IN_PROGRESS' && due() <= Date.now()) {
      finishBatch(state, roll, due());
      moved = true;
    }
  }
  return moved;
}
