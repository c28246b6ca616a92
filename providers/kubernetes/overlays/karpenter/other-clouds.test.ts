import { expect, test } from 'vitest';
import { getAt } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import { recordedSandbox } from '../../../kit/testing/recorded.ts';
import { consequencesOfEdits } from '../../../kit/testing/review.ts';
import { kubernetes } from '../../index.ts';
import { CLASSES, edited, POOLS } from '../../testing/adapter.ts';
import { AKS_NODE_CLASSES } from './nodes.ts';

const NODE = '/spec/template/spec';

/** The sandbox, with the pool `checkout` and its four nodes moved to another class. */
async function withClass(nodeClassRef, edits = {}) {
  const sandbox = recordedSandbox(kubernetes);
  const state = sandbox.store.state();
  state.objects = state.objects.map((object) =>
    object.kind === 'NodePool' && object.metadata.name === 'checkout'
      ? edited(object, { [`${NODE}/nodeClassRef`]: nodeClassRef, ...edits })
      : object,
  );
  return sandbox;
}

test("an AKSNodeClass has its pools' nodes, and all but its tags drift them", async () => {
  const sandbox = await withClass({
    group: 'karpenter.azure.com',
    kind: 'AKSNodeClass',
    name: 'azure-linux',
  });
  const kind = await sandbox.kind(AKS_NODE_CLASSES);
  const current = await kind.read('-', 'azure-linux');
  const said = async (edits) => (await consequencesOfEdits(kind, current, edits)).sentence;
  expect(await said({ '/spec/osDiskSizeGB': 256 })).toMatch(/^Replaces 4 of 4 nodes, /);
  expect(await said({ '/spec/tags/team': 'shop' })).toBe('Likely changes 4 of 4 nodes');

  const pools = await sandbox.kind(POOLS);
  expect((await pools.read('-', 'checkout')).uses).toEqual([{ kind: AKS_NODE_CLASSES, id: 'azure-linux' }]);
  expect((await (await sandbox.kind(CLASSES)).nodes(current)).items).toEqual([]);
});

test('a NodePool of EKS Auto Mode has nodes and machines, and is offered its own key for families', async () => {
  const family = 'eks.amazonaws.com/instance-family';
  const sandbox = await withClass(
    { group: 'eks.amazonaws.com', kind: 'NodeClass', name: 'default' },
    {
      [`${NODE}/requirements`]: [
        { key: 'eks.amazonaws.com/instance-category', operator: 'In', values: ['m'] },
      ],
    },
  );
  const kind = await sandbox.kind(POOLS);
  const pool = await kind.read('-', 'checkout');
  expect((await kind.nodes(pool)).items).toHaveLength(4);

  const query = await kind.machines('-', pool.document);
  expect(query).toMatchObject({ clouds: ['aws'], notApplied: [], location: { region: 'eu-central-1' } });
  const counted = query.constraints.map(({ countAs }) => countAs?.split('#')[1]);
  expect(counted).toContain(family);
  expect(counted).not.toContain('karpenter.k8s.aws/instance-family');

  const { schema } = await kind.describe('-');
  expect(
    getAt(schemaAt(schema, `${NODE}/requirements`), '/x-ui/requirements').map(({ key }) => key),
  ).toContain(family);
});
