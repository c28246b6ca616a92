import type { Action, Operation } from '#core/api/kinds.ts';
import type { JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { ProviderError } from '../../kit/errors.ts';
import { strings } from '../../kit/facts.ts';
import { block, flag, text } from '../../kit/schema.ts';
import type { Kind, Stored } from '../../provider.ts';
import type { SpotClient } from '../client.ts';
import { onOff } from '../options.ts';
import {
  BATCH_SIZE,
  batchSizePercentage,
  isRunning,
  latest,
  operationOf,
  prepareRoll,
  prepareStop,
  stepsOf,
  STOP_ROLL,
  STOPPED,
  whyBusy,
} from '../rolls.ts';
import { percent } from '../schemas/common.ts';
import { declaredPart, textAt } from '../wire.ts';
import type { Flavour } from './flavour.ts';
import { nodesOf } from './nodes.ts';

const SETTINGS: Record<Flavour['rollSettings'][number], Schema> = {
  respectPdb: onOff('Respect pod disruption budgets', '', true, {
    notes: [{ value: false, note: 'Pods are evicted even when that takes a service down.' }],
  }),
  respectRestrictScaleDown: onOff('Skip nodes that restrict scale-down', '', false),
  disableLaunchSpecAutoScaling: flag("Pause the group's scaling meanwhile"),
};

function rollAction({ rollSettings }: Flavour): Action & { parameters: Schema } {
  return {
    name: 'roll',
    title: 'Roll nodes',
    effect:
      'Replaces every node of this group, batch by batch, with one that has the saved settings. Other groups are not touched.',
    impact: 'replaces-nodes',
    appliesChanges: true,
    parameters: block('Roll', '', {
      batchSizePercentage,
      batchMinHealthyPercentage: percent(
        'Healthy share',
        'The roll fails when less of a batch comes up healthy.',
        {
          minimum: 1,
          default: 50,
        },
      ),
      ...Object.fromEntries(rollSettings.map((name) => [name, SETTINGS[name]])),
      comment: text('Comment', "Shown in Spot's own console.", { maxLength: 256, ui: { wide: true } }),
    }),
  };
}

type Rolls = Required<Pick<Kind, 'activity' | 'prepareAction'>> & { actions: Action[] };

export function oceanRolls(client: SpotClient, flavour: Flavour): Rolls {
  const action = rollAction(flavour);
  const isAks = flavour.collection === 'virtualNodeGroup';
  const pathOf = ({ parent }: Stored): string[] => [...flavour.base, 'cluster', parent, 'roll'];
  /** An AKS roll does not name its groups, and its nodes are gone once it ends, so we remember whose it was. */
  const known = new Set<string>();
  const keyOf = (rollId: string | undefined, group: Stored): string => `${rollId} ${group.id}`;

  async function isOwn(roll: JsonObject, group: Stored): Promise<boolean> {
    const key = keyOf(textAt(roll, '/id'), group);
    const named = strings(roll.launchSpecIds ?? roll.vngIds);
    if (named.length > 0) return named.includes(group.id);
    if (known.has(key)) return true;
    if (roll.scope !== 'Vng' || !isRunning(roll)) return false;
    const nodes = new Set((await nodesOf(client, flavour, group)).map(({ name }) => name));
    if (stepsOf(roll).some(({ name }) => nodes.has(name))) known.add(key);
    return known.has(key);
  }

  async function rollsAround(group: Stored): Promise<{ all: JsonObject[]; own: JsonObject[] }> {
    const all = await client.list(pathOf(group));
    const owned = await Promise.all(all.map((roll) => isOwn(roll, group)));
    return { all, own: all.filter((_, index) => owned[index]) };
  }

  function rollBody(group: Stored, parameters: JsonObject): JsonObject {
    const settings = {
      batchSizePercentage: BATCH_SIZE,
      // On AWS and GKE, Spot ignores disruption budgets unless it is told otherwise.
      ...(flavour.rollSettings.includes('respectPdb') && { respectPdb: true }),
      ...declaredPart(action.parameters, parameters),
    };
    // A roll without a scope replaces every node in the cluster.
    return isAks ? { ...settings, vngIds: [group.id] } : { roll: { ...settings, launchSpecIds: [group.id] } };
  }

  return {
    actions: [action],

    async activity(group) {
      const { all, own } = await rollsAround(group);
      const clusterWide = all
        .filter((roll) => roll.scope === 'Cluster' && isRunning(roll))
        .map((roll): Operation => ({
          ...operationOf(roll),
          title: 'Roll of the whole cluster',
          steps: [],
          stop: undefined,
        }));
      return {
        actions: [
          { ...action, denied: whyBusy(all, 'cluster') },
          ...(own.some(isRunning) ? [STOP_ROLL] : []),
        ],
        operations: [...clusterWide, ...latest(own).map(operationOf)],
      };
    },

    async prepareAction(group, name, parameters) {
      const path = pathOf(group);
      if (name === STOP_ROLL.name) {
        return prepareStop(client, (await rollsAround(group)).own, parameters, (id) =>
          isAks
            ? client.request('PUT', [...path, id, 'stop'])
            : client.request('PUT', [...path, id], { body: STOPPED }),
        );
      }
      if (name !== action.name) throw new ProviderError('not-found', `There is no action "${name}".`);
      const request = client.request('POST', path, { body: rollBody(group, parameters) });
      return prepareRoll(
        request,
        async () => void known.add(keyOf(await client.create(request), group)),
        async () => whyBusy(await client.list(path), 'cluster'),
      );
    },
  };
}
