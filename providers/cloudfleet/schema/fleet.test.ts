import { describe, expect, test } from 'vitest';
import { diff } from '#core/diff.ts';
import { assess, gravest } from '#core/impact/assess.ts';
import { setAt } from '#core/pointer.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { BUILT_IN_TYPES } from '../../catalog/types.ts';
import { families } from '../values.ts';
import { fleetSchema } from './fleet.ts';

const KEY = '/hetzner/apiKey';
const ARCH = '/constraints/kubernetes.io~1arch';
const CAPACITY = '/constraints/karpenter.sh~1capacity-type';
const FAMILY = '/constraints/cfke.io~1instance-family';
const REGION = '/constraints/topology.kubernetes.io~1region';
const aws = { enabled: true, controllerRoleArn: 'arn:aws:iam::123456789012:role/a' };

const base = { id: 'general', limits: { cpu: 16 }, hetzner: { enabled: true } };
const edited = (edits, from = base) =>
  Object.entries(edits).reduce((draft, [at, value]) => setAt(draft, at, value), from);
const validate = createValidator(fleetSchema, celRules);
const issuesAfter = (edits) =>
  validate(edited(edits), { base, secrets: { [KEY]: true } }).map(
    ({ severity, path }) => `${severity} ${path}`,
  );

describe('rules', () => {
  test.each([
    [{ '/limits/cpu': 0 }, []],
    [{ '/limits/cpu': -1 }, ['error /limits/cpu']],
    [{ '/id': 'other' }, ['error /id']],
    [{ '/hetzner/enabled': false }, ['error /hetzner']],
    [{ '/hetzner/enabled': false, '/upcloud/enabled': true }, []],
    [{ '/aws/enabled': false, '/gcp/enabled': false }, []],
    [{ '/aws/enabled': true }, ['error /aws/controllerRoleArn']],
    [{ '/aws': { ...aws, controllerRoleArn: 'admin' } }, ['warning /aws/controllerRoleArn']],
    [{ '/gcp/enabled': true }, ['error /gcp/project']],
    [{ [REGION]: [] }, [`error ${REGION}`]],
    [{ [REGION]: ['fsn1', 'us-east-1'] }, [`warning ${REGION}`]],
    [{ [REGION]: ['fsn1', 'us-east-1'], '/aws': aws }, []],
    [{ [FAMILY]: ['cax'] }, [`warning ${FAMILY}`]],
    [{ [FAMILY]: ['cax'], [ARCH]: ['arm64'] }, []],
    [{ [FAMILY]: ['cax', 'cx'], [ARCH]: ['arm64'] }, [`warning ${FAMILY}`]],
    [{ [FAMILY]: ['m5'] }, [`warning ${FAMILY}`]],
    [{ [CAPACITY]: ['spot'] }, [`warning ${CAPACITY}`]],
    [{ '/taints': [{ key: 'karpenter.sh/x', effect: 'NoSchedule' }] }, ['error /taints/0/key']],
    [{ '/taints': [{ key: 'example.com/cfke.io', effect: 'NoSchedule' }] }, []],
    [{ '/taints': [{ key: 'a' }] }, ['error /taints/0/effect']],
  ])('%j gives %j', (edits, expected) => {
    expect(issuesAfter(edits)).toEqual(expected);
  });

  test('a key is needed when Hetzner is first enabled', () => {
    expect(validate(base)).toMatchObject([{ path: KEY, severity: 'error' }]);
    expect(validate(edited({ [KEY]: 'typed' }))).toEqual([]);
  });

  test('the families taken for Arm are those that the catalogue knows as Arm', () => {
    const warned = families.filter((family) => issuesAfter({ '/aws': aws, [FAMILY]: [family] }).length > 0);
    const isArm = (name) =>
      BUILT_IN_TYPES.some(({ family, architecture }) => family === name && architecture === 'arm64');
    expect(warned).toEqual(families.filter(isArm));
  });
});

const taint = { key: 'a', effect: 'NoSchedule' };

test.each([
  [{}, { '/limits/cpu': 32 }, 'new-nodes'],
  [{}, { '/limits': undefined }, 'new-nodes'],
  [{}, { '/limits/cpu': 8 }, 'unknown'],
  [{}, { [KEY]: 'typed' }, 'new-nodes'],
  [{}, { '/aws': aws }, 'running-nodes'],
  [{ '/aws': { enabled: false } }, { '/aws': aws }, 'running-nodes'],
  [{ '/aws': aws }, { '/aws/enabled': false }, 'replaces-nodes'],
  [{ '/aws': aws }, { '/aws': undefined }, 'replaces-nodes'],
  [{ '/aws': aws }, { '/aws/controllerRoleArn': 'other' }, 'unknown'],
  [{}, { [REGION]: ['fsn1'] }, 'replaces-nodes'],
  [{ [REGION]: ['fsn1'] }, { [REGION]: ['fsn1', 'nbg1'] }, 'running-nodes'],
  [{}, { [ARCH]: ['amd64', 'arm64'] }, 'running-nodes'],
  [{ [REGION]: ['fsn1'] }, { [REGION]: undefined }, 'running-nodes'],
  [{}, { [ARCH]: ['amd64'] }, 'new-nodes'],
  [{}, { '/aws': { enabled: false } }, 'new-nodes'],
  [{ [ARCH]: ['amd64', 'arm64'] }, { [ARCH]: undefined }, 'replaces-nodes'],
  [{}, { '/scalingProfile': 'aggressive' }, 'running-nodes'],
  [{ '/scalingProfile': 'aggressive' }, { '/scalingProfile': 'conservative' }, 'none'],
  [{}, { '/taints': [taint] }, 'replaces-nodes'],
  [{}, { '/limits/memory': 1 }, 'unknown'],
])('from %j, the impact of %j is %s', (start, edits, expected) => {
  const before = edited(start);
  const changes = diff(fleetSchema, before, edited(edits, before));
  expect(gravest(changes.map((change) => assess(fleetSchema, change).impact))).toBe(expected);
});
