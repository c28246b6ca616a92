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

function rollAction(rollSettings: Flavour['rollSettings'], effect: string): Action & { parameters: Schema } {
  return {
    name: 'roll',
    title: 'Roll nodes',
    effect,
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

const isAks = ({ collection }: Flavour): boolean => collection === 'virtualNodeGroup';
const rollsPath = ({ base }: Flavour, cluster: string): string[] => [...base, 'cluster', cluster, 'roll'];

/** What sets the rolls of a group apart from those of its whole cluster. */
interface Target {
  action: Action & { parameters: Schema };
  clusterOf(current: Stored): string;
  /** A roll without a scope replaces every node in the cluster. */
  scopeOf(current: Stored): JsonObject;
  isOwn(roll: JsonObject, current: Stored): boolean | Promise<boolean>;
  onStarted?(rollId: string, current: Stored): void;
  /** Rolls of others that reach its nodes too. */
  alsoShown?(all: JsonObject[]): Operation[];
}

function rollsOf(client: SpotClient, flavour: Flavour, target: Target): Rolls {
  const { action } = target;
  const pathOf = (current: Stored): string[] => rollsPath(flavour, target.clusterOf(current));

  async function rollsAround(current: Stored): Promise<{ all: JsonObject[]; own: JsonObject[] }> {
    const all = await client.list(pathOf(current));
    const owned = await Promise.all(all.map(async (roll) => target.isOwn(roll, current)));
    return { all, own: all.filter((_, index) => owned[index]) };
  }

  function rollBody(current: Stored, parameters: JsonObject): JsonObject {
    const settings = {
      batchSizePercentage: BATCH_SIZE,
      // On AWS and GKE, Spot ignores disruption budgets unless it is told otherwise.
      ...(flavour.rollSettings.includes('respectPdb') && { respectPdb: true }),
      ...declaredPart(action.parameters, parameters),
      ...target.scopeOf(current),
    };
    return isAks(flavour) ? settings : { roll: settings };
  }

  return {
    actions: [action],

    async activity(current) {
      const { all, own } = await rollsAround(current);
      return {
        actions: [
          { ...action, denied: whyBusy(all, 'cluster') },
          ...(own.some(isRunning) ? [STOP_ROLL] : []),
        ],
        operations: [...(target.alsoShown?.(all) ?? []), ...latest(own).map(operationOf)],
      };
    },

    async prepareAction(current, name, parameters) {
      const path = pathOf(current);
      if (name === STOP_ROLL.name) {
        return prepareStop(client, (await rollsAround(current)).own, parameters, (id) =>
          isAks(flavour)
            ? client.request('PUT', [...path, id, 'stop'])
            : client.request('PUT', [...path, id], { body: STOPPED }),
        );
      }
      if (name !== action.name) throw new ProviderError('not-found', `There is no action "${name}".`);
      const request = client.request('POST', path, { body: rollBody(current, parameters) });
      return prepareRoll(
        request,
        async () => {
          const rollId = await client.create(request);
          target.onStarted?.(rollId, current);
        },
        async () => whyBusy(await client.list(path), 'cluster'),
      );
    },
  };
}

export function oceanRolls(client: SpotClient, flavour: Flavour): Rolls {
  /** An AKS roll does not name its groups, and its nodes are gone once it ends, so we remember whose it was. */
  const known = new Set<string>();
  const keyOf = (rollId: string | undefined, group: Stored): string => `${rollId} ${group.id}`;

  return rollsOf(client, flavour, {
    action: rollAction(
      flavour.rollSettings,
      'Replaces every node of this group, batch by batch, with one that has the saved settings. Other groups are not touched.',
    ),
    clusterOf: ({ parent }) => parent,
    scopeOf: ({ id }) => ({ [isAks(flavour) ? 'vngIds' : 'launchSpecIds']: [id] }),
    onStarted: (rollId, group) => known.add(keyOf(rollId, group)),

    async isOwn(roll, group) {
      const key = keyOf(textAt(roll, '/id'), group);
      const named = strings(roll.launchSpecIds ?? roll.vngIds);
      if (named.length > 0) return named.includes(group.id);
      if (known.has(key)) return true;
      if (roll.scope !== 'Vng' || !isRunning(roll)) return false;
      const nodes = new Set((await nodesOf(client, flavour, group)).map(({ name }) => name));
      if (stepsOf(roll).some(({ name }) => nodes.has(name))) known.add(key);
      return known.has(key);
    },

    alsoShown: (all) =>
      all
        .filter((roll) => roll.scope === 'Cluster' && isRunning(roll))
        .map((roll) => ({
          ...operationOf(roll),
          title: 'Roll of the whole cluster',
          steps: [],
          stop: undefined,
        })),
  });
}

const SCOPES = ['launchSpecIds', 'vngIds', 'instanceIds', 'instanceNames'];

export const clusterRolls = (client: SpotClient, flavour: Flavour): Rolls =>
  rollsOf(client, flavour, {
    action: rollAction(
      flavour.rollSettings.filter((name) => name !== 'disableLaunchSpecAutoScaling'),
      'Replaces every node of the cluster, in all its groups, batch by batch, with one that has the saved settings.',
    ),
    clusterOf: ({ id }) => id,
    scopeOf: () => ({}),
    isOwn: (roll) =>
      roll.scope ? roll.scope === 'Cluster' : SCOPES.every((key) => strings(roll[key]).length === 0),
  });
