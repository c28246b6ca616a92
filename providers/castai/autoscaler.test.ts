import { describe, expect, test } from 'vitest';
import { recordedSandbox } from '../kit/testing/recorded.ts';
import { consequencesOfEdits, fieldsWithoutImpact, withEdits } from '../kit/testing/review.ts';
import { castai } from './index.ts';
import { EKS, GKE, MONITORED } from './sandbox/seed.ts';
import { autoscalerSchema, EVICTOR } from './schema/autoscaler.ts';

async function open(cluster = EKS) {
  const sandbox = recordedSandbox(castai);
  const kind = await sandbox.kind('autoscaler');
  const current = await kind.read(cluster, 'policies');
  const prepare = (edits) => kind.prepareUpdate(current, withEdits(current.document, edits), {});
  return { sandbox, kind, current, prepare };
}

test('an update sends everything back, with the version and the mirrors but no status', async () => {
  const { sandbox, kind, current, prepare } = await open();
  expect(JSON.stringify(current.document)).not.toMatch(/status|spotInstances|TemplateVersion/);
  const edits = { '/nodeDownscaler/emptyNodes/delaySeconds': 0, '/unschedulablePods/enabled': false };
  await (await prepare(edits)).send();
  expect(sandbox.requests.at(-1)).toEqual({
    method: 'PUT',
    url: `https://api.castai.invalid/v1/kubernetes/clusters/${EKS}/policies`,
    body: {
      ...withEdits(current.document, edits),
      defaultNodeTemplateVersion: '1',
      spotInstances: { enabled: expect.any(Boolean) },
    },
  });
  expect((await kind.read(EKS, 'policies')).document).toEqual(withEdits(current.document, edits));
});

test('a cleared switch is sent as false, and any other cleared field warns', async () => {
  const { request, issues } = await (await open()).prepare({ '/nodeDownscaler/emptyNodes': undefined });
  expect(request.body.nodeDownscaler.emptyNodes).toEqual({ enabled: false });
  expect(issues).toMatchObject([{ path: '/nodeDownscaler/emptyNodes/delaySeconds', severity: 'warning' }]);
});

test('an edit of the default template makes a prepared write stale, and is no change of the policies', async () => {
  const { sandbox, kind, current, prepare } = await open();
  const prepared = await prepare({ '/isScopedMode': true });
  const templates = await sandbox.kind('node-template');
  const template = await templates.read(EKS, 'default-by-castai');
  await (await templates.prepareUpdate(template, { ...template.document, shouldTaint: true }, {})).send();

  await expect(prepared.send()).rejects.toMatchObject({ failure: 'stale' });
  expect((await kind.read(EKS, 'policies')).document).toEqual(current.document);
  await (await prepare({ '/isScopedMode': true })).send();
});

test('a refusal lands at its field', async () => {
  const prepared = await (await open()).prepare({ [`${EVICTOR}/cycleInterval`]: 'often' });
  await expect(prepared.send()).rejects.toMatchObject({ issues: [{ path: `${EVICTOR}/cycleInterval` }] });
});

test('the policies are never created or deleted, and a monitored cluster cannot change them', async () => {
  const { kind, current } = await open();
  expect(Object.keys(current.denied).toSorted()).toEqual(['create', 'delete']);
  expect((await kind.read(MONITORED, 'policies')).denied.update).toMatch(/only monitors/);
  await expect(kind.read(EKS, 'other')).rejects.toMatchObject({ failure: 'not-found' });
});

describe('the review', () => {
  const EVICTS = /^Can evict pods from up to \d+ nodes$/;
  const HARMLESS = /^Does not affect any node$/;
  const on = (key) => ({ [`${EVICTOR}/${key}`]: true });

  test.each([
    [EKS, on('enabled'), {}, EVICTS],
    [EKS, { ...on('enabled'), ...on('dryRun') }, {}, HARMLESS],
    [EKS, on('aggressiveMode'), {}, HARMLESS],
    [GKE, on('aggressiveMode'), {}, EVICTS],
    [GKE, on('ignorePodDisruptionBudgets'), {}, EVICTS],
    [GKE, { [`${EVICTOR}/dryRun`]: false }, on('dryRun'), EVICTS],
    [GKE, { [`${EVICTOR}/scopedMode`]: undefined }, on('scopedMode'), EVICTS],
    [GKE, { [`${EVICTOR}/enabled`]: false }, {}, HARMLESS],
    [GKE, { [`${EVICTOR}/cycleInterval`]: '10s' }, {}, /^Likely evicts/],
    [GKE, { [`${EVICTOR}/cycleInterval`]: '10m' }, {}, HARMLESS],
    [GKE, { '/enabled': true }, { '/enabled': false }, /^Likely evicts/],
    [EKS, { '/nodeDownscaler/emptyNodes/delaySeconds': 5 }, {}, /^Changes up to/],
  ])('in %s of %j after %j', async (cluster, edits, first, sentence) => {
    const { kind, current } = await open(cluster);
    expect((await consequencesOfEdits(kind, current, edits, first)).sentence).toMatch(sentence);
  });

  test('knows the impact of every field', () => expect(fieldsWithoutImpact(autoscalerSchema)).toEqual([]));
});
