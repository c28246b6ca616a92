import { expect, it } from 'vitest';
import { diff } from '#core/diff.ts';
import { assess, gravest } from '#core/impact/assess.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { admit } from '#core/validation/kubernetes/admit.ts';
import { createValidator } from '#core/validation/validate.ts';
import { overlayFor } from '#providers/kubernetes/overlays/index.ts';
import { karpenter } from '#providers/kubernetes/sandbox/seed/karpenter.ts';
import { formSchema } from '#providers/kubernetes/schema/form.ts';
import { edited } from '#providers/kubernetes/testing/adapter.ts';
import { run } from '#server/cli/validate.ts';
import { fileOf, outcomeOf } from '#server/work/code/testing/commands.ts';
import { readUpstream, upstreamPath } from '../upstream.ts';
import { publishedCrd } from './server.ts';

const CRDS = {
  NodePool: 'karpenter.sh_nodepools.yaml',
  EC2NodeClass: 'karpenter.k8s.aws_ec2nodeclasses.yaml',
};

function formOf(kind: string) {
  const { group, names, versions } = publishedCrd(CRDS[kind]).spec;
  const type = { group, version: 'v1', plural: names.plural, kind, namespaced: false };
  return formSchema(versions[0].schema.openAPIV3Schema, type, overlayFor(`${names.plural}.${group}`));
}
const forms = { NodePool: formOf('NodePool'), EC2NodeClass: formOf('EC2NodeClass') };

const seeded = karpenter.map(({ definition: { type }, metadata, spec }) => ({
  apiVersion: `${type.group}/v1`,
  kind: type.kind,
  metadata: { name: metadata.name },
  spec,
}));
const named = (name: string) => seeded.find(({ metadata }) => metadata.name === name)!;

const accepted = readUpstream('crds/verdicts.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter((verdict) => verdict.accepted && !verdict.old && verdict.object.kind in CRDS);

async function issuesOf(manifest) {
  const crd = upstreamPath(`crds/${CRDS[manifest.kind]}`);
  const { stdout } = await outcomeOf(() => run([fileOf(manifest)], { crd, json: true }));
  return [createValidator(forms[manifest.kind], celRules)(manifest), JSON.parse(stdout).issues];
}

it('has recorded manifests of both kinds', () => {
  expect(new Set(accepted.map(({ object }) => object.kind))).toEqual(new Set(Object.keys(CRDS)));
});

// One recorded manifest holds malformed values on purpose, to show that the CRD lets them through.
const malformed = accepted.find(({ name }) => name.includes('minValues met, pattern on'));

it('warns of the values that the recorded server let through', async () => {
  for (const issues of await issuesOf(malformed.object))
    expect(issues.map(({ path }) => path)).toEqual(
      [0, 1].map((at) => `/spec/template/spec/requirements/0/values/${at}`),
    );
});

it.each([
  ...accepted.filter((verdict) => verdict !== malformed),
  ...seeded.map((object) => ({ name: object.metadata.name, object })),
])('raises no alarm for: $name', async ({ object }) => expect(await issuesOf(object)).toEqual([[], []]));

const taint = { key: 'lane', effect: 'NoSchedule' };

it.each([
  [
    'general',
    '/spec/disruption/budgets',
    [{ nodes: '0', schedule: '15 4 * * fri-sun', duration: '6h' }],
    '/0/schedule',
  ],
  ['general', '/spec/template/spec/taints', [taint, taint], '/1'],
  ['general', '/spec/template/metadata/labels', { '': 'a' }, '/'],
  ['general', '/spec/template/spec/requirements/1/values', ['ondemand'], ''],
  ['general', '/spec/limits/memory', 800, ''],
  ['gpu', '/spec/userData', '#!/bin/sh\necho ready\n', ''],
])('warns under the published CRD of %s with a bad %s', async (name, path, value, beneath) => {
  for (const issues of await issuesOf(edited(named(name), { [path]: value }))) {
    expect(issues.filter(({ deferred }) => deferred)).toEqual([]);
    expect(issues).toContainEqual(expect.objectContaining({ path: path + beneath, severity: 'warning' }));
  }
});

it.each([
  ['general', '/spec/template/spec/expireAfter', 'none'],
  ['general', '/spec/disruption/budgets', 'none'],
  ['checkout', '/spec/disruption/consolidationPolicy', 'running-nodes'],
  ['inference', '/spec/disruption', 'running-nodes'],
  ['standard', '/spec/metadataOptions', 'none'],
])('takes the published defaults when %s loses %s', (name, path, impact) => {
  const schema = forms[named(name).kind];
  const before = admit(schema, named(name)).document;
  const after = edited(before, { [path]: undefined });
  const changes = diff(schema, before, after).map((each) =>
    assess(schema, each, 'sensitive', { before, after }),
  );
  expect(changes).not.toEqual([]);
  expect(gravest(changes.map((change) => change.impact))).toBe(impact);
});
