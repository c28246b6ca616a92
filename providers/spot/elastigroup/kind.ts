import type { Node } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import type { MachineQuery } from '#core/machines/query.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { fact } from '../../kit/facts.ts';
import { readableNodes } from '../../kit/nodes.ts';
import type { Kind } from '../../provider.ts';
import { accountKind, type AccountResource, type Appearance } from '../account-kind.ts';
import type { SpotClient } from '../client.ts';
import { rangeFact, spotShareFact } from '../facts.ts';

/** All that sets one cloud's Elastigroup apart from the others. */
export interface Elastigroup
  extends Omit<AccountResource, 'appearance' | 'deletion'>, Partial<Pick<AccountResource, 'deletion'>> {
  share: Pointer;
  spotTypes: Pointer;
  machines: (group: JsonObject) => MachineQuery;
  /** From the items of its status. */
  instances: (items: JsonObject[]) => Node[];
  /** Where it can be more than active. */
  condition?: (id: string) => Promise<Omit<Appearance, 'facts'>>;
  moreFacts?: (document: JsonObject) => Appearance['facts'];
}

export function elastigroupKind(client: SpotClient, group: Elastigroup): Kind {
  const { path, machines, instances } = group;
  return {
    ...accountKind(client, {
      deletion: () => ({
        effect: {
          impact: 'replaces-nodes',
          likely: true,
          note: "Expect all of the group's instances to be terminated.",
        },
      }),
      ...group,
      appearance: async (document, id) => ({
        ...((await group.condition?.(id)) ?? { status: { state: 'ready', label: 'Active' } }),
        facts: [
          ...fact('Target', getAt(document, '/capacity/target')),
          ...rangeFact('Limits', document, '/capacity/minimum', '/capacity/maximum'),
          ...spotShareFact(document, group.share),
          ...fact('Spot types', getAt(document, group.spotTypes)),
          ...fact('Region', machines(document).location?.region, { minor: true }),
          ...(group.moreFacts?.(document) ?? []),
        ],
      }),
    }),
    machines: async (_parent, document) => machines(document),
    nodes: async ({ id, document }) => ({
      ...(await readableNodes(async () => instances(await client.list([...path, id, 'status'])))),
      nodeLimit: machines(document).limit?.amount,
    }),
  };
}
