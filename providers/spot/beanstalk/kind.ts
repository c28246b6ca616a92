import pLimit from 'p-limit';
import { NO_PARENT } from '#core/address.ts';
import type { KindSummary } from '#core/api/kinds.ts';
import type { Node } from '#core/api/resources.ts';
import { isObject, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { ProviderError } from '../../kit/errors.ts';
import { readableNodes } from '../../kit/nodes.ts';
import { block } from '../../kit/schema.ts';
import type { Kind, Stored } from '../../provider.ts';
import { changesBetween, createOnlyAdditions } from '../changes.ts';
import type { SpotClient } from '../client.ts';
import { beanstalkMachines } from '../machines/beanstalk.ts';
import { nodeOf } from '../nodes.ts';
import { needingNoRoll, onOff, queryOf, retagging, tagOptions } from '../options.ts';
import { beanstalkSchema as schema } from '../schemas/beanstalk/index.ts';
import { textAt } from '../wire.ts';
import { ACTIONS, beanstalkActions } from './actions.ts';
import { FROM_ENVIRONMENT, groupToCreate, importEnvironment } from './import.ts';
import { GROUPS, INTEGRATION } from './paths.ts';
import { storedGroup } from './stored.ts';

export const beanstalkSummary: KindSummary = {
  id: 'beanstalk-group',
  title: 'AWS Beanstalk group',
  pluralTitle: 'AWS Beanstalk groups',
  description: 'An Elastigroup that runs the instances of an Elastic Beanstalk environment.',
};

const TAGS = '/compute/launchSpecification/tags';
const STATUS_CALLS_IN_FLIGHT = 3;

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

const isBeanstalk = (item: JsonObject): boolean => isObject(getAt(item, INTEGRATION));

/** An instance's status has no life cycle, but only a spot instance has a spot request. */
const instanceOf = (item: JsonObject): Node => ({
  ...nodeOf(item),
  lifecycle: item.spotInstanceRequestId ? 'spot' : 'on-demand',
});

export function beanstalkKind(client: SpotClient): Kind {
  async function withStatus(item: JsonObject): Promise<Stored> {
    const path = [...GROUPS, textAt(item, '/id') ?? '', 'beanstalk', 'maintenance', 'status'];
    // A group is still worth showing, as "unknown", when only its status cannot be read.
    return storedGroup(item, textAt(await client.get(path).catch(() => undefined), '/status'));
  }

  return {
    summary: beanstalkSummary,
    parents: async () => [{ id: NO_PARENT, name: NO_PARENT }],
    describe: async () => ({
      schema,
      namePath: '/name',
      blank: {},
      hints: {},
      actions: ACTIONS,
      starters: [FROM_ENVIRONMENT],
      options: { update: tagOptions, delete: deleteOptions },
      denied: {},
    }),

    list: async () =>
      pLimit(STATUS_CALLS_IN_FLIGHT).map((await client.list(GROUPS)).filter(isBeanstalk), withStatus),

    async read(parent, id) {
      const item = await client.get([...GROUPS, id]);
      if (parent === NO_PARENT && isBeanstalk(item)) return withStatus(item);
      throw new ProviderError('not-found', `There is no Beanstalk group ${id} here.`);
    },

    async prepareCreate(_parent, document) {
      const { group, issues } = await groupToCreate(client, document);
      const request = client.request('POST', GROUPS, { body: { group } });
      return {
        request,
        issues,
        effect: { impact: 'replaces-nodes', note: TAKEOVER },
        send: async () => ({ id: await client.create(request) }),
      };
    },

    async prepareUpdate(current, document, options) {
      const changes = changesBetween(schema, current.document, document);
      const request = client.request('PUT', [...GROUPS, current.id], {
        query: queryOf(tagOptions, options),
        // The OpenAPI file requires the name in every update.
        body: { group: { name: current.name, ...changes } },
      });
      return {
        request,
        issues: createOnlyAdditions(schema, current.document, document),
        effect: retagging(options, getAt(changes, TAGS)),
        needsNoRoll: needingNoRoll(options, TAGS),
        send: () => client.send(request),
      };
    },

    async prepareDelete(current, options) {
      const rollbackToAsg = options.rollbackToAsg !== false;
      const request = client.request('DELETE', [...GROUPS, current.id], {
        body: { beanstalk: { rollbackToAsg } },
      });
      const next = rollbackToAsg
        ? "The environment's Auto Scaling group takes over again."
        : 'Nothing takes their place.';
      return {
        request,
        effect: { impact: 'replaces-nodes', note: `The group's instances are terminated. ${next}` },
        send: () => client.send(request).then(() => ({ pending: false })),
      };
    },

    nodes: async ({ id, document }) => ({
      ...(await readableNodes(async () => (await client.list([...GROUPS, id, 'status'])).map(instanceOf))),
      nodeLimit: beanstalkMachines(document).limit?.amount,
    }),
    machines: async (_parent, group) => beanstalkMachines(group),
    start: (_parent, _starter, parameters) => importEnvironment(client, parameters),
    ...beanstalkActions(client),
  };
}
