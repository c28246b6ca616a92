import { expect, test } from 'vitest';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { recordedSandbox } from '../../../kit/testing/recorded.ts';
import { consequencesOfEdits, withEdits } from '../../../kit/testing/review.ts';
import { kubernetes } from '../../index.ts';
import { prepareEdit } from '../../testing/adapter.ts';
import { MACHINE } from './fields.ts';
import { MACHINE_DEPLOYMENTS } from './machines.ts';

async function open() {
  const kind = await recordedSandbox(kubernetes).kind(MACHINE_DEPLOYMENTS);
  return { kind, current: await kind.read('clusters', 'billing-berlin-md-0') };
}

const STRATEGY = '/spec/rollout/strategy';
const upgrade = { [`${MACHINE}/version`]: 'v1.34.1' };

test.each([
  [{ '/spec/replicas': 0 }, 'Removes 3 of 3 nodes', true],
  [{ '/spec/replicas': 2 }, 'Removes 1 of 3 nodes', true],
  [{ '/spec/replicas': 5 }, 'Starts 2 nodes', false],
  [{ ...upgrade, '/spec/replicas': 4 }, 'Replaces 3 of 3 nodes, at most 1 at a time; starts 1 node', true],
  [{ '/spec/replicas': undefined }, 'Likely evicts pods from up to 3 nodes', true],
  [upgrade, 'Replaces 3 of 3 nodes, at most 1 at a time', true],
  [
    { ...upgrade, '/spec/replicas': 2 },
    'Replaces 3 of 3 nodes, at most 1 at a time; removes 1 of 3 nodes',
    true,
  ],
  [
    { ...upgrade, [`${STRATEGY}/rollingUpdate/maxSurge`]: '50%' },
    'Replaces 3 of 3 nodes, at most 2 at a time',
    true,
  ],
  [{ ...upgrade, '/spec/paused': true }, 'Replaces 3 of 3 nodes, but not while it is paused', true],
  [{ ...upgrade, [STRATEGY]: { type: 'OnDelete' } }, 'Applies to new nodes only', false],
  [{ [`${MACHINE}/infrastructureRef/name`]: 'larger' }, 'Replaces 3 of 3 nodes, at most 1 at a time', true],
  [{ [`${MACHINE}/deletion/nodeDrainTimeoutSeconds`]: 60 }, 'Does not affect any node', false],
  [{ '/spec/template/metadata/labels/tier': 'web' }, 'Changes 3 of 3 nodes', false],
])('%j: %s', async (edits, sentence, disruptive) => {
  const { kind, current } = await open();
  expect(await consequencesOfEdits(kind, current, edits)).toMatchObject({ sentence, disruptive });
});

test('it links its template, and lists the machines that it has after a save', async () => {
  const { kind, current } = await open();
  const template = 'ionoscloudmachinetemplates.infrastructure.cluster.x-k8s.io';
  expect(current.uses).toEqual([{ kind: template, id: 'billing-berlin-workers' }]);
  expect(current.facts).toContainEqual({
    label: 'Template',
    value: 'billing-berlin-workers',
    kind: template,
  });
  expect((await kind.nodes(current)).items).toHaveLength(3);
  await (await prepareEdit(kind, current, { '/spec/replicas': 1 })).send();
  expect((await kind.nodes(current)).items).toMatchObject([{ state: 'Running' }]);
  expect((await kind.nodes({ ...current, name: 'other' })).items).toEqual([]);
});

test.each([
  ['/metadata/labels/topology.cluster.x-k8s.io~1owned', /topology/],
  ['/metadata/annotations/cluster.x-k8s.io~1cluster-api-autoscaler-node-group-max-size', /autoscaler/],
])('a change that the owner of %s would undo warns', async (mark, message) => {
  const { kind, current } = await open();
  expect((await prepareEdit(kind, current, { [mark]: '5' })).issues).toEqual([]);
  const { issues } = await prepareEdit(kind, current, { [mark]: '5', '/spec/replicas': 4 });
  expect(issues).toMatchObject([{ severity: 'warning', message: expect.stringMatching(message) }]);
});

test('a machine template that does not exist warns', async () => {
  const { kind, current } = await open();
  const validate = createValidator((await kind.describe('clusters')).schema, celRules);
  const path = `${MACHINE}/infrastructureRef/name`;
  expect(validate(current.document)).toEqual([]);
  expect(validate(withEdits(current.document, { [path]: 'nope' }))).toMatchObject([
    { path, severity: 'warning' },
  ]);
});

test.each([
  ['banana', [/not a Kubernetes version/]],
  ['v1.31.0', [/downgrade from v1.33.4/]],
  ['v1.33.3', [/downgrade/]],
  ['v1.33.10', []],
  ['v1.34.0+rke2r1', []],
])('the version %s warns of %s', async (version, messages) => {
  const { kind, current } = await open();
  const { issues } = await prepareEdit(kind, current, { [`${MACHINE}/version`]: version });
  expect(issues).toMatchObject(
    messages.map((said) => ({ severity: 'warning', message: expect.stringMatching(said) })),
  );
});
