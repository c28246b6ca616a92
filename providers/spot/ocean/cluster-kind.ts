import type { Issue } from '#core/issue.ts';
import { getAt } from '#core/pointer.ts';
import { fact } from '../../kit/facts.ts';
import { readableNodes } from '../../kit/nodes.ts';
import type { Kind } from '../../provider.ts';
import { accountKind } from '../account-kind.ts';
import type { SpotClient } from '../client.ts';
import { documentOf, numberAt, textAt } from '../wire.ts';
import type { Flavour } from './flavour.ts';
import { clashesWithGroups, groupsOf, inheritanceOf, namesOf, type Heir } from './heirs.ts';
import type { NodeLists } from './nodes.ts';
import { clusterRolls } from './rolls.ts';
import { twinWarnings } from './twins.ts';

function lossOf(groups: Heir[] | undefined): string[] {
  if (!groups) return ['Its groups could not be read, and go with it.'];
  return groups.length > 0 ? [`Its groups go with it: ${namesOf(groups)}.`] : [];
}

const REGION = 'topology.kubernetes.io/region';

/** The one adapter behind every kind of Ocean cluster. `groups` is the kind that inherits from it. */
export function clusterKind(client: SpotClient, flavour: Flavour, groups: Kind, nodesIn: NodeLists): Kind {
  const { summary, schema, options, importer, facts } = flavour.cluster;
  const path = [...flavour.base, 'cluster'];
  const { actions, ...rolls } = clusterRolls(client, flavour);

  const kind = accountKind(client, {
    summary,
    schema,
    path,
    options,
    actions,
    starters: importer ? [importer.starter] : [],
    appearance: (document) => ({
      status: {
        state: 'ready',
        label: getAt(document, '/autoScaler/isEnabled') === false ? 'Autoscaler off' : 'Active',
      },
      facts: [...fact('Region', getAt(document, flavour.location)), ...facts(document)],
    }),
    async deletion({ id }) {
      const notes = lossOf(await groupsOf(groups, id));
      const note = 'Spot does not say what becomes of the nodes. Expect them all to be terminated.';
      return { effect: { impact: 'replaces-nodes', likely: true, note }, notes };
    },
  });

  const nodes: NonNullable<Kind['nodes']> = async ({ id, document }) => {
    // An Azure zone is a bare number, which tells no region to price a node in.
    const region = textAt(document, '/aks/region');
    const listed = await readableNodes(async () =>
      (await nodesIn(id)).map(({ node }) =>
        region ? { ...node, labels: { [REGION]: region, ...node.labels } } : node,
      ),
    );
    return {
      ...listed,
      nodeLimit: numberAt(document, '/capacity/maximum'),
      vcpuLimit: numberAt(document, '/autoScaler/resourceLimits/maxVCpu'),
    };
  };

  return {
    ...kind,
    ...rolls,
    nodes,
    nodeSource: () => 'cluster-list',

    async prepareCreate(parent, document, given) {
      const prepared = await kind.prepareCreate(parent, document, given);
      const twins = await twinWarnings(client, flavour, document);
      return { ...prepared, issues: [...(prepared.issues ?? []), ...twins] };
    },

    async prepareUpdate(current, document, given) {
      const [prepared, found, all] = await Promise.all([
        kind.prepareUpdate(current, document, given),
        groupsOf(groups, current.id),
        nodes(current),
      ]);
      const change = { before: current.document, after: document };
      const issues: Issue[] = [
        ...(prepared.issues ?? []),
        ...clashesWithGroups(flavour, change, found ?? []),
      ];
      return { ...prepared, issues, ...inheritanceOf(flavour, change, found, all) };
    },

    ...(importer && {
      start: async (_parent, _starter, parameters) =>
        documentOf(await client.ask([...path, importer.route, 'import'], importer.request(parameters))),
    }),
  };
}
