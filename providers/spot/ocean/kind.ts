import type { KindDescription, Starter } from '#core/api/kinds.ts';
import type { Status } from '#core/api/resources.ts';
import type { Issue } from '#core/issue.ts';
import { withoutNulls, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { ProviderError } from '../../kit/errors.ts';
import { lazyList } from '../../kit/lazy-list.ts';
import { block, text } from '../../kit/schema.ts';
import type { Kind, LazyList, Prepared, Stored } from '../../provider.ts';
import { changesBetween, createOnlyAdditions } from '../changes.ts';
import type { SpotClient } from '../client.ts';
import { groupMachines } from '../machines/groups.ts';
import { needingNoRoll, queryOf, retagging } from '../options.ts';
import { identify } from '../stored.ts';
import { documentOf, numberAt, textAt, writable } from '../wire.ts';
import { clustersOf } from './clusters.ts';
import type { Flavour } from './flavour.ts';
import { clashesWithCluster, inheritedDocument, inheritedHints, withSuggestions } from './hints.ts';
import { inheritedEffect } from './inherited.ts';
import { groupNodes, type NodeLists } from './nodes.ts';
import { groupOffer } from './offer.ts';
import { oceanRolls } from './rolls.ts';

type Form = Pick<KindDescription, 'schema' | 'hints'>;

const FROM_NODE_POOL: Starter = {
  name: 'node-pool',
  title: 'Start from a node pool',
  description: "Copies the settings of one of the cluster's node pools. The pool itself is not changed.",
  parameters: block(
    'Node pool',
    '',
    { nodePoolName: text('Node pool name', '', { minLength: 1 }) },
    { required: ['nodePoolName'] },
  ),
};

function deleteEffect(flavour: Flavour, options: JsonObject): Prepared<unknown>['effect'] {
  if (options.deleteNodes === true || options.deleteContainerInstances === true) {
    return { impact: 'replaces-nodes', note: "Spot drains and terminates all of the group's nodes." };
  }
  const note = flavour.options.delete
    ? 'Spot is not asked to terminate its nodes, but Ocean may replace them once their group is gone.'
    : 'Spot does not say what becomes of its nodes. Expect them to be terminated.';
  return { impact: 'replaces-nodes', likely: true, note };
}

/** The one adapter behind every kind of virtual node group. */
export function oceanKind(client: SpotClient, flavour: Flavour, nodesIn: NodeLists): Kind {
  const { summary, schema, collection, options: optionSchemas } = flavour;
  const groups = [...flavour.base, collection];
  const clusters = clustersOf(client, flavour);
  const { actions, ...rolls } = oceanRolls(client, flavour);

  async function clashes(parent: string, sent: JsonObject): Promise<Issue[]> {
    const atRisk = Object.keys(flavour.yieldsTo).some((field) => getAt(sent, field) !== undefined);
    return atRisk ? clashesWithCluster(flavour, await clusters.get(parent), sent) : [];
  }

  // The same schema for as long as the cluster is cached, since validators are kept by a schema's identity.
  const forms = new WeakMap<JsonObject, Form>();
  function formIn(cluster: JsonObject): Form {
    const hints = inheritedHints(flavour, cluster);
    const form = forms.get(cluster) ?? { schema: withSuggestions(schema, hints), hints };
    forms.set(cluster, form);
    return form;
  }

  function statusOf(document: JsonObject): Status {
    const capped = flavour.maxNodes !== undefined && numberAt(document, flavour.maxNodes) === 0;
    return { state: 'ready', label: capped ? 'Capped at 0' : 'Active' };
  }

  function stored(parent: string, item: JsonObject): Stored {
    const group = identify(item);
    return { ...group, parent, status: statusOf(group.document), facts: flavour.facts(group.document) };
  }

  async function listLazily(parent: string): Promise<LazyList> {
    const items = (await client.list(groups, { oceanId: parent })).filter((item) => item.oceanId === parent);
    return lazyList(items, () => items.map((item) => stored(parent, item)));
  }

  const inherited = new WeakMap<JsonObject, JsonObject>();
  function inheritedValues(parent: string): JsonObject {
    const cluster = clusters.listed(parent) ?? {};
    const values = inherited.get(cluster) ?? inheritedDocument(flavour, cluster);
    inherited.set(cluster, values);
    return values;
  }

  return {
    summary,
    parents: () => clusters.list(),
    inheritedValues,
    machines: groupMachines(flavour, clusters),
    // ECS runs no pods, and so has no taints.
    ...(schema.properties?.taints && {
      offer: async (parent, document) => groupOffer(flavour, document, await clusters.get(parent)),
    }),

    describe: async (parent) => ({
      ...(parent === undefined ? { schema, hints: {} } : formIn(await clusters.get(parent))),
      namePath: '/name',
      blank: {},
      actions,
      starters: flavour.importsNodePools ? [FROM_NODE_POOL] : [],
      options: optionSchemas,
      denied: {},
    }),

    listLazily,
    list: async (parent) => (await listLazily(parent)).items(),

    async read(parent, id) {
      const item = await client.get([...groups, id]);
      // The route names no cluster, so without this a right to one cluster would reach the groups of all.
      if (item.oceanId !== parent)
        throw new ProviderError('not-found', `Cluster ${parent} has no group ${id}.`);
      return stored(parent, item);
    },

    async prepareCreate(parent, document, options) {
      const request = client.request('POST', groups, {
        query: queryOf(optionSchemas.create, options),
        body: { [collection]: { ...withoutNulls(writable(document)), oceanId: parent } },
      });
      return {
        request,
        issues: await clashes(parent, document),
        send: async () => ({ id: await client.create(request) }),
      };
    },

    async prepareUpdate(current, document, options) {
      const changes = changesBetween(schema, current.document, document);
      const { hints } = formIn(await clusters.get(current.parent));
      const request = client.request('PUT', [...groups, current.id], {
        query: queryOf(optionSchemas.update, options),
        body: { [collection]: changes },
      });
      return {
        request,
        issues: [
          ...createOnlyAdditions(schema, current.document, document),
          ...(await clashes(current.parent, changes)),
        ],
        effect:
          inheritedEffect(schema, hints, current.document, document) ?? retagging(options, changes.tags),
        needsNoRoll: needingNoRoll(options, '/tags'),
        send: () => client.send(request),
      };
    },

    async prepareDelete(current, options) {
      const query = queryOf(optionSchemas.delete, options);
      const request = client.request('DELETE', [...groups, current.id], { query });
      return {
        request,
        effect: deleteEffect(flavour, options),
        send: () => client.send(request).then(() => ({ pending: false })),
      };
    },

    ...groupNodes(client, flavour, nodesIn),
    ...rolls,

    async start(parent, _starter, parameters) {
      const nodePoolName = textAt(parameters, '/nodePoolName');
      const draft = await client.ask([...groups, 'import'], { query: { oceanId: parent, nodePoolName } });
      return documentOf(draft);
    },
  };
}
