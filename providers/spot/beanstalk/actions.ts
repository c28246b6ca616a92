import type { Action } from '#core/api/kinds.ts';
import { ProviderError } from '../../kit/errors.ts';
import type { Kind, Stored } from '../../provider.ts';
import type { SpotClient } from '../client.ts';
import { groupRolls, ROLL } from '../elastigroup/rolls.ts';
import { textAt } from '../wire.ts';
import { GROUPS } from './paths.ts';

/** An action that is one PUT without a body, allowed in one maintenance status. */
interface Step {
  action: Action;
  route: string[];
  from: 'ACTIVE' | 'AWAIT_USER_UPDATE';
  done: string;
}

const STEPS: Step[] = [
  {
    action: {
      name: 'start-maintenance',
      title: 'Start maintenance',
      effect:
        'Lets you change the image, key pair, security groups, volumes or VPC in Beanstalk. Starting replaces no instances; finishing replaces all of them.',
      impact: 'none',
    },
    route: ['maintenance', 'start'],
    from: 'ACTIVE',
    done: 'Maintenance has started.',
  },
  {
    action: {
      name: 'finish-maintenance',
      title: 'Finish maintenance',
      effect: "Spot takes on the environment's new settings and replaces every instance, blue/green.",
      impact: 'replaces-nodes',
    },
    route: ['maintenance', 'finish'],
    from: 'AWAIT_USER_UPDATE',
    done: 'Maintenance is finishing. Spot is replacing the instances.',
  },
  {
    action: {
      name: 'reimport',
      title: 'Re-import',
      effect:
        "Reads the environment's settings again, which can overwrite the group's own. Spot does not say whether it then replaces the instances, so expect that it does.",
      impact: 'unknown',
    },
    route: ['reimport'],
    from: 'ACTIVE',
    done: "Spot has read the environment's settings again.",
  },
];

/** Spot has the last word where the status could not be read. */
function whyNot({ from }: Step, group: Stored): string | undefined {
  const status = textAt(group.status.details, '/maintenance');
  if (status === undefined || status === from) return undefined;
  if (status === 'ACTIVE') return 'The group is not in maintenance.';
  return status === 'AWAIT_USER_UPDATE'
    ? 'The group is in maintenance.'
    : `The group is busy (${group.status.label}).`;
}

export const ACTIONS = [ROLL, ...STEPS.map(({ action }) => action)];

export function beanstalkActions(client: SpotClient): Required<Pick<Kind, 'activity' | 'prepareAction'>> {
  const rolls = groupRolls(client);

  return {
    async activity(group) {
      const { actions, operations } = await rolls.activity(group);
      const steps = STEPS.map((step) => ({ ...step.action, denied: whyNot(step, group) }));
      return { operations, actions: actions.toSpliced(1, 0, ...steps) };
    },

    async prepareAction(group, name, parameters) {
      const step = STEPS.find(({ action }) => action.name === name);
      if (!step) return rolls.prepareAction(group, name, parameters);
      const denial = whyNot(step, group);
      if (denial) throw new ProviderError('conflict', denial);
      const request = client.request('PUT', [...GROUPS, group.id, 'beanstalk', ...step.route]);
      return { request, send: () => client.send(request).then(() => ({ message: step.done })) };
    },
  };
}
