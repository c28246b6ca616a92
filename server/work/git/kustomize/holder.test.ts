import { expect, test } from 'vitest';
import { editFor } from '../plan.ts';
import { changeManifest, filesOf, linesChanged, pool, subjectNamed, withValues } from '../testing/edits.ts';
import { OVERLAY_CASES, OVERLAYS } from '../testing/overlays.ts';
import { manifestHolder } from './holder.ts';

const WEB = 'apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: web}\nspec: {weight: 1}\n';
const heavier = { '/spec/weight': 2 };

test.each(OVERLAY_CASES)('edits %s', async (_, values, lines, others = []) => {
  const { texts, alsoChanges } = await changeManifest(OVERLAYS, 'prod', 'prod-web', values);
  expect(linesChanged(OVERLAYS, texts)).toEqual(lines);
  expect(alsoChanges).toEqual(others);
});

test('points at the line that sets a value, in whichever file', async () => {
  const holder = await manifestHolder(filesOf(OVERLAYS), { path: 'prod', depth: 'direct' }, pool('prod-web'));
  expect(await holder!.spotOf('/spec/limits/cpu')).toEqual({ path: 'prod/limits.yaml', line: 7 });
  expect(await holder!.spotOf('/spec/disruption/consolidateAfter')).toEqual({
    path: 'base/pools.yaml',
    line: 9,
  });
  expect(
    await manifestHolder(filesOf(OVERLAYS), { path: 'prod', depth: 'direct' }, pool('web')),
  ).toBeUndefined();
});

test('finds an item of a List, beside a file that is no YAML', async () => {
  const files = { 'a.yaml': `kind: List\nitems:\n- ${WEB.replaceAll(/\n(?=.)/g, '\n  ')}`, 'b.yaml': 'a: [' };
  expect(linesChanged(files, (await changeManifest(files, '.', 'web', heavier)).texts)).toEqual([
    'a.yaml -  spec: {weight: 1}',
    'a.yaml +  spec: {weight: 2}',
  ]);
});

const weightPatch = { target: { kind: 'NodePool' }, patch: '- {op: replace, path: /spec/weight, value: 7}' };

test.each([
  [
    'two files that define it',
    { 'a.yaml': WEB, 'b/c.yaml': WEB },
    {},
    /yields it 2 times, from a.yaml and b\/c.yaml/,
  ],
  ['a Helm chart', { 'Chart.yaml': '', 'values.yaml': '' }, {}, /Helm chart in \..*values/],
  [
    'a template',
    { 'a.yaml': WEB.replace(' 1', ' {{ .Values.weight }}') },
    {},
    /a.yaml cannot be read: it is a template/,
  ],
  ['an encrypted file', { 'a.yaml': `${WEB}sops: {mac: x}` }, {}, /encrypted with SOPS/],
  [
    'a remote base',
    { 'kustomization.yaml': 'resources: [https://example.invalid/base]' },
    {},
    /outside this repository/,
  ],
  [
    'a ring',
    { 'kustomization.yaml': 'resources: [a]', 'a/kustomization.yaml': 'resources: [..]' },
    {},
    /includes itself/,
  ],
  [
    'replacements',
    {
      'a.yaml': WEB,
      'kustomization.yaml': 'resources: [a.yaml]\nreplacements: [{targets: [{select: {kind: NodePool}}]}]',
    },
    {},
    /has replacements/,
  ],
  [
    'a patch in the cluster',
    { 'a.yaml': WEB },
    { overrides: { patches: [weightPatch] } },
    /own settings in the cluster/,
  ],
  [
    "Flux's substitution",
    { 'a.yaml': WEB.replace(' 1', ' "${WEIGHT}"') },
    { substitutes: true },
    /^spec › weight is computed/,
  ],
  [
    'an anchor',
    { 'a.yaml': `${WEB.replace(' 1', ' &w 1')}other: *w\n` },
    {},
    /An anchor may share the value/,
  ],
])('says why not, for %s', async (_, files, more, reason) => {
  await expect(changeManifest(files, '.', 'web', heavier, more)).rejects.toThrow(reason);
});

test('leaves a label alone that the kustomization sets', async () => {
  await expect(changeManifest(OVERLAYS, 'prod', 'prod-web', { '/metadata/labels/env': 'x' })).rejects.toThrow(
    /No edit of one file gives exactly this change to metadata › labels › env/,
  );
});

test('two resources of one base share an edit in one request, and cannot ask for different values', async () => {
  const AFTER = '/spec/template/spec/expireAfter';
  const inStaging = (texts: typeof OVERLAYS) =>
    manifestHolder(filesOf(texts), { path: 'staging', depth: 'direct' }, pool('web'));
  const { texts } = await changeManifest(OVERLAYS, 'prod', 'prod-web', { [AFTER]: '24h' });
  const [{ document: live }, holder] = [
    (await inStaging(OVERLAYS))!,
    (await inStaging({ ...OVERLAYS, ...texts }))!,
  ];
  const next = (value: string) =>
    editFor(
      { subject: subjectNamed('web'), live, intended: withValues(live, { [AFTER]: value }) },
      holder,
      true,
    );
  expect(await next('24h')).toBeUndefined();
  await expect(next('48h')).rejects.toThrow(/not the same in the file/);
});
