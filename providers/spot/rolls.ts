// Rolls as Ocean and Elastigroup both have them.
import type { Action, Operation } from '#core/api/kinds.ts';
import type { ActionResult, ProviderRequest } from '#core/api/writes.ts';
import { own, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { isFailure, ProviderError } from '../kit/errors.ts';
import { block, text } from '../kit/schema.ts';
import type { Prepared } from '../provider.ts';
import type { SpotClient } from './client.ts';
import { percent } from './schemas/common.ts';
import { numberAt, objectsAt, textAt } from './wire.ts';

export const BATCH_SIZE = 20;
const ROLLS_SHOWN = 3;

export const batchSizePercentage = percent('Batch size', 'The share of nodes replaced at a time.', {
  minimum: 1,
  default: BATCH_SIZE,
});

export const STOP_ROLL: Action = {
  name: 'stop-roll',
  title: 'Stop roll',
  effect:
    'No further batch starts. Nodes that were already replaced stay, so there may be a mix of old and new.',
  impact: 'none',
  parameters: block('Roll', '', { rollId: text('Roll', '', { minLength: 1 }) }, { required: ['rollId'] }),
};

const ENDINGS: Record<string, Operation['state']> = {
  COMPLETED: 'succeeded',
  FINISHED: 'succeeded',
  PARTLY_COMPLETED: 'failed',
  PARTIALLY_COMPLETED: 'failed',
  FAILED: 'failed',
  STOPPED: 'stopped',
};

const UNDER_WAY = new Set(['STARTING', 'IN_PROGRESS']);

/** An Elastigroup's roll reports its status in either case. */
const statusOf = (roll: JsonObject): string => (textAt(roll, '/status') ?? '').toUpperCase();
export const isRunning = (roll: JsonObject): boolean => own(ENDINGS, statusOf(roll)) === undefined;

/** `NOT_REPLACED_DUE_TO_PDB` is "Not replaced due to PDB". */
export const inWords = (status: string): string =>
  status.charAt(0).toUpperCase() + status.slice(1).toLowerCase().replaceAll('_', ' ').replace('pdb', 'PDB');

export function stepsOf(roll: JsonObject): { name: string; state: string }[] {
  return ['rollNodes', 'oldInstances']
    .flatMap((key) => objectsAt(roll, `/progress/detailedStatus/${key}`))
    .map((node) => ({
      name: textAt(node, '/nodeName') ?? textAt(node, '/instanceName') ?? textAt(node, '/instanceId') ?? '',
      state: inWords(textAt(node, '/status') ?? 'unknown'),
    }));
}

function batchOf(roll: JsonObject): string | undefined {
  const [current, all] = [numberAt(roll, '/currentBatch'), numberAt(roll, '/numOfBatches')];
  return current === undefined || !all ? undefined : `Batch ${current} of ${all}`;
}

function detailOf(roll: JsonObject): string | undefined {
  const status = statusOf(roll);
  if (status.startsWith('PART')) return 'Some nodes were not replaced';
  return isRunning(roll) && !UNDER_WAY.has(status) ? `Spot reports "${inWords(status)}"` : batchOf(roll);
}

export function operationOf(roll: JsonObject): Operation {
  const id = textAt(roll, '/id') ?? '';
  const done = numberAt(roll, '/progress/progressPercentage') ?? numberAt(roll, '/progress/value');
  return {
    id,
    action: 'roll',
    title: 'Roll',
    state: own(ENDINGS, statusOf(roll)) ?? 'running',
    detail: detailOf(roll),
    percent: done === undefined ? undefined : Math.round(done),
    startedAt: textAt(roll, '/createdAt'),
    steps: stepsOf(roll),
    ...(isRunning(roll) && { stop: { action: STOP_ROLL.name, parameters: { rollId: id } } }),
  };
}

export function latest(rolls: JsonObject[]): JsonObject[] {
  const started = (roll: JsonObject): string => textAt(roll, '/createdAt') ?? '';
  return rolls
    .toSorted((a, b) => started(b).localeCompare(started(a)))
    .filter((roll, index) => index < ROLLS_SHOWN || isRunning(roll));
}

/**
 * Why no roll can start, if one of these is running. `place` is "cluster" or "group". A status that we
 * do not know may be an ending, which must not block rolls for ever: Spot then has the last word.
 */
export function whyBusy(rolls: JsonObject[], place: string): string | undefined {
  const running = rolls.find((roll) => UNDER_WAY.has(statusOf(roll)));
  if (!running) return undefined;
  const which = [textAt(running, '/id'), batchOf(running)?.toLowerCase()].filter(Boolean).join(', ');
  return `A roll is already running in this ${place} (${which}). Spot runs one at a time: wait for it, or stop it.`;
}

/** Read from the request, so that the confirmation says what is sent. */
function paceOf({ body }: ProviderRequest): string {
  const settings = getAt(body, '/roll') ?? body;
  const pace = `${numberAt(settings, '/batchSizePercentage')}% of them are replaced at a time.`;
  const respected = getAt(settings, '/respectPdb');
  if (respected === undefined) return pace;
  return `${pace} Pod disruption budgets are ${respected ? 'respected' : 'ignored, which can take a service down'}.`;
}

/** Spot's code for "a roll is running" is not published, so a refusal is explained by looking. */
export async function prepareRoll(
  request: ProviderRequest,
  start: () => Promise<void>,
  busy: () => Promise<string | undefined>,
): Promise<Prepared<ActionResult>> {
  const before = await busy();
  if (before) throw new ProviderError('conflict', before);
  return {
    request,
    effect: { impact: 'replaces-nodes', note: paceOf(request) },
    async send() {
      try {
        await start();
      } catch (error) {
        const since = isFailure(error, 'invalid') ? await busy().catch(() => undefined) : undefined;
        throw since ? new ProviderError('conflict', since, { cause: error }) : error;
      }
      return { message: 'The roll has started.' };
    },
  };
}

/** `rolls` are the group's own, so that a right to one group cannot stop the roll of another. */
export function prepareStop(
  client: SpotClient,
  rolls: JsonObject[],
  parameters: JsonObject,
  requestFor: (rollId: string) => ProviderRequest,
): Prepared<ActionResult> {
  const rollId = textAt(parameters, '/rollId') ?? '';
  if (!rolls.some((roll) => roll.id === rollId && isRunning(roll))) {
    throw new ProviderError('conflict', `It has no running roll "${rollId}". It may just have ended.`);
  }
  const request = requestFor(rollId);
  return { request, send: () => client.send(request).then(() => ({ message: 'The roll was stopped.' })) };
}

export const STOPPED = { roll: { status: 'STOPPED' } };
