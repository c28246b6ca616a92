import type { JsonObject } from '#core/json.ts';
import { numberAt } from '../wire.ts';
import { newId, refuse, type Call } from './api.ts';
import type { Group, Roll, State } from './state.ts';

export const rollsOf = (state: State, owner: string): Roll[] =>
  state.rolls.filter((roll) => roll.owner === owner);

export function startRoll(state: State, owner: string, groups: Group[], settings: JsonObject): Roll {
  // Spot refuses this too, but has not published the code that it uses.
  if (rollsOf(state, owner).some(({ status }) => status === 'IN_PROGRESS')) {
    throw refuse('ROLL_ALREADY_IN_PROGRESS', 'Another roll is in progress');
  }
  const ids = groups.flatMap(({ machines }) => machines.map(({ id }) => id));
  const isElastigroup = owner.startsWith('sig-');
  if (ids.length === 0) {
    const code = isElastigroup ? 'CANT_ROLL_CAPACITY_BELOW_MINIMUM' : 'CLUSTER_HAS_NO_ACTIVE_INSTANCES';
    throw refuse(code, 'There are no active instances to roll');
  }
  const size = Math.max(
    1,
    Math.ceil((ids.length * (numberAt(settings, '/batchSizePercentage') ?? 20)) / 100),
  );
  const roll: Roll = {
    id: newId(isElastigroup ? 'sbgd' : 'scr'),
    owner,
    groupIds: groups.map(({ item }) => item.id).filter((id) => typeof id === 'string'),
    batches: Array.from({ length: Math.ceil(ids.length / size) }, (_, at) =>
      ids.slice(at * size, (at + 1) * size),
    ),
    finishedBatches: 0,
    status: 'IN_PROGRESS',
    createdAt: new Date().toISOString(),
  };
  state.rolls.push(roll);
  return roll;
}

export function stopRoll({ state, parameter }: Call, owner: string): Roll {
  const roll = rollsOf(state, owner).find(({ id }) => id === parameter('rollId'));
  if (roll?.status !== 'IN_PROGRESS') throw refuse('ROLL_NOT_IN_PROGRESS', 'No such roll is in progress');
  roll.status = 'STOPPED';
  return roll;
}

export const percentOf = (roll: Roll): number =>
  Math.round((100 * roll.finishedBatches) / roll.batches.length);

/** What the rolls of every kind report alike. */
export const rollItem = ({ id, status, batches, finishedBatches, createdAt }: Roll): JsonObject => ({
  id,
  status,
  currentBatch: Math.min(finishedBatches + 1, batches.length),
  numOfBatches: batches.length,
  createdAt,
});
