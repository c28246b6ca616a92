import type { KindSummary } from '#core/api/kinds.ts';
import { getAt } from '#core/pointer.ts';
import { fact } from '../../kit/facts.ts';
import { block } from '../../kit/schema.ts';
import type { Kind } from '../../provider.ts';
import type { SpotClient } from '../client.ts';
import { isBeanstalk, onAws } from '../elastigroup/clouds.ts';
import { elastigroupKind } from '../elastigroup/kind.ts';
import { onOff, tagOptions } from '../options.ts';
import { beanstalkSchema as schema } from '../schemas/beanstalk/index.ts';
import { textAt } from '../wire.ts';
import { ACTIONS, beanstalkActions } from './actions.ts';
import { FROM_ENVIRONMENT, groupToCreate, importEnvironment } from './import.ts';
import { ENVIRONMENT_ID, GROUPS } from './paths.ts';
import { conditionOf } from './stored.ts';

export const beanstalkSummary: KindSummary = {
  id: 'beanstalk-group',
  title: 'AWS Beanstalk group',
  pluralTitle: 'AWS Beanstalk groups',
  description: 'An Elastigroup that runs the instances of an Elastic Beanstalk environment.',
};

const deleteOptions = block('Delete', '', {
  rollbackToAsg: onOff(
    'Hand back to the Auto Scaling group',
    'Restores the environment to how it ran before Spot. Turn it off if the environment is gone.',
    true,
    { wide: true, notes: [{ value: false, note: 'Nothing takes the place of the instances.' }] },
  ),
});

const TAKEOVER =
  "Spot takes over the live environment. It replaces its instances, and may drop the Auto Scaling group's policies and suspend its processes.";

export function beanstalkKind(client: SpotClient): Kind {
  const kind = elastigroupKind(client, {
    ...onAws,
    summary: beanstalkSummary,
    schema,
    options: { update: tagOptions, delete: deleteOptions },
    actions: ACTIONS,
    starters: [FROM_ENVIRONMENT],
    includes: isBeanstalk,
    moreFacts: (document) => fact('Environment', getAt(document, ENVIRONMENT_ID), { minor: true }),

    async condition(id) {
      const path = [...GROUPS, id, 'beanstalk', 'maintenance', 'status'];
      // A group is still worth showing, as "unknown", when only its status cannot be read.
      return conditionOf(textAt(await client.get(path).catch(() => undefined), '/status'));
    },

    deletion(_current, options) {
      const rollbackToAsg = options.rollbackToAsg !== false;
      const next = rollbackToAsg
        ? "The environment's Auto Scaling group takes over again."
        : 'Nothing takes their place.';
      return {
        body: { beanstalk: { rollbackToAsg } },
        effect: { impact: 'replaces-nodes', note: `The group's instances are terminated. ${next}` },
      };
    },
  });

  return {
    ...kind,

    async prepareCreate(parent, document, options) {
      const { group, issues } = await groupToCreate(client, document);
      const prepared = await kind.prepareCreate(parent, group, options);
      return { ...prepared, issues, effect: { impact: 'replaces-nodes', note: TAKEOVER } };
    },

    start: (_parent, _starter, parameters) => importEnvironment(client, parameters),
    ...beanstalkActions(client),
  };
}
