import { sentenceCase } from 'change-case';
import type { Condition, Fact, Status } from '#core/api/resources.ts';
import { omit, type Json, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { fact } from '../kit/facts.ts';
import type { Row } from './client/table.ts';
import { listAt, objectAt, textAt } from '../kit/read.ts';

export type Verdict = Omit<Status, 'conditions' | 'details'>;

const UNDER_WAY =
  /creating|pending|progress|provisioning|reconciling|waiting|starting|updating|initiali[sz]ing/i;

/** `judge` is a well-known kind's own reading, which comes before the general one. */
export function statusOf(object: JsonObject, judge?: (object: JsonObject) => Verdict | undefined): Status {
  const conditions = listAt(object, '/status/conditions').flatMap(conditionOf);
  const details = omit(objectAt(object, '/status'), conditions.length > 0 ? ['conditions'] : []);
  return {
    ...(deletion(object) ?? judge?.(object) ?? readiness(object, conditions)),
    ...(conditions.length > 0 && { conditions }),
    ...(Object.keys(details).length > 0 && { details }),
  };
}

function conditionOf(entry: Json): Condition[] {
  const type = textAt(entry, '/type');
  const status = textAt(entry, '/status');
  if (!type) return [];
  return [
    {
      type,
      status: status === 'True' || status === 'False' ? status : 'Unknown',
      reason: textAt(entry, '/reason'),
      message: textAt(entry, '/message'),
      since: textAt(entry, '/lastTransitionTime'),
    },
  ];
}

function deletion(object: JsonObject): Verdict | undefined {
  const since = textAt(object, '/metadata/deletionTimestamp');
  if (!since) return undefined;
  const finalizers = listAt(object, '/metadata/finalizers').filter((name) => typeof name === 'string');
  const message = finalizers.length > 0 ? `Waiting for ${finalizers.join(', ')} to finish.` : undefined;
  return { state: 'deleting', label: 'Deleting', message, since };
}

function readiness(object: JsonObject, conditions: Condition[]): Verdict {
  const named = (type: string): Condition | undefined => conditions.find((entry) => entry.type === type);
  const why = ({ message, reason, since }: Condition): Partial<Verdict> => ({
    message: message ?? reason,
    since,
  });

  // A Crossplane resource stays Ready while its latest change is being refused.
  const synced = named('Synced');
  if (synced?.status === 'False') {
    const paused = synced.reason === 'ReconcilePaused';
    return { state: paused ? 'pending' : 'failing', label: paused ? 'Paused' : 'Not synced', ...why(synced) };
  }
  const ready = named('Ready') ?? named('Available');
  if (ready && ready.status !== 'True') {
    const waiting = ready.status === 'Unknown' || UNDER_WAY.test(ready.reason ?? '');
    return {
      state: waiting ? 'pending' : 'failing',
      label: waiting ? 'Pending' : 'Not ready',
      ...why(ready),
    };
  }
  const flag = getAt(object, '/status/ready');
  if (ready ?? flag === true) {
    if (isBehind(object)) return { state: 'pending', label: 'Reconciling', message: BEHIND };
    return { state: 'ready', label: 'Ready', since: ready?.since };
  }
  if (flag === false) return { state: 'pending', label: 'Not ready' };
  const phase = textAt(object, '/status/phase');
  if (phase) return { state: stateOfPhase(phase), label: phase };
  return { state: 'unknown', label: 'No status', message: 'No controller has said whether it is ready.' };
}

const BEHIND = 'Its controller has not yet seen the latest change.';

function isBehind(object: JsonObject): boolean {
  const ready = listAt(object, '/status/conditions').find((entry) => textAt(entry, '/type') === 'Ready');
  const observed = getAt(object, '/status/observedGeneration') ?? getAt(ready, '/observedGeneration');
  return typeof observed === 'number' && observed < Number(getAt(object, '/metadata/generation'));
}

function stateOfPhase(phase: string): Status['state'] {
  if (/^(ready|running|active|provisioned|bound|succeeded)$/i.test(phase)) return 'ready';
  if (/fail|error/i.test(phase)) return 'failing';
  return UNDER_WAY.test(phase) ? 'pending' : 'unknown';
}

/** Every resource shows these in its own place, or already has them as conditions. */
const SHOWN_ELSEWHERE = /^(name|age|created at)$/i;
const CONDITION_COLUMN = /^(ready|synced)$/i;

/** The CRD's printer columns. */
export function factsOf({ columns, cells }: Row): Fact[] {
  return columns.flatMap((column, index) => {
    const name = textAt(column, '/name') ?? '';
    if (SHOWN_ELSEWHERE.test(name)) return [];
    const cell = cells[index];
    const minor = Number(getAt(column, '/priority')) > 0 || CONDITION_COLUMN.test(name);
    const label = /^[A-Z]{2,4}$/.test(name) ? name : sentenceCase(name);
    return fact(label, typeof cell === 'boolean' ? String(cell) : cell, minor ? { minor } : {});
  });
}
