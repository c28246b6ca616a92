import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { getAt } from '#core/pointer.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { definitions } from '#providers/kubernetes/sandbox/kinds/index.ts';
import { CLASSES, edited, POOLS, type Edits } from '#providers/kubernetes/testing/adapter.ts';
import { run } from '#server/cli/validate.ts';
import { fileOf, outcomeOf } from '../code/testing/commands.ts';
import { startTestGateway, type TestGateway } from '#server/testing/gateway.ts';

let gateway: TestGateway;
beforeAll(async () => {
  const connections = [{ id: 'k', provider: 'kubernetes', sandbox: true }];
  gateway = await startTestGateway({ config: { connections, limits: { requestsPerSecond: 10_000 } } });
});
afterAll(() => gateway.close());

const kindOf = (name: string) => (['standard', 'gpu'].includes(name) ? CLASSES : POOLS);
const pathOf = (name: string) => `/api/v1/resources/k/${kindOf(name)}/-/${name}`;
const read = async (name: string) => (await gateway.request('GET', pathOf(name))).body.document;

async function put(name: string, change, query = '') {
  const base = await read(name);
  const answer = await gateway.request('PUT', pathOf(name) + query, { body: { base, draft: change(base) } });
  expect(answer.status, JSON.stringify(answer.body)).toBe(200);
  return answer.body;
}

/** The plan for `edits`, with `first` stored for that long. */
async function plan(name: string, edits: Edits, first: Edits = {}) {
  const original = await read(name);
  await put(name, (base) => edited(base, first));
  try {
    return await put(name, (base) => edited(base, edits), '?dryRun=true');
  } finally {
    await put(name, () => original);
  }
}

const NODE = '/spec/template/spec';
const RULES = `${NODE}/requirements`;
const POLICY = '/spec/disruption/consolidationPolicy';
const WAIT = '/spec/disruption/consolidateAfter';
const BUDGETS = '/spec/disruption/budgets';
const EAGER = 'WhenEmptyOrUnderutilized';
const freeze = (schedule: string, duration = '8h') => ({ nodes: '0', schedule, duration });
const budgets = (...list) => ({ [BUDGETS]: list });
type Case = [what: string, name: string, edits: Edits, first?: Edits];

describe('loosening', () => {
  it.each<Case>([
    ['leaving WhenEmpty with no wait', 'checkout', { [POLICY]: EAGER, [WAIT]: '0s' }],
    ['leaving WhenEmpty', 'checkout', { [POLICY]: 'Balanced' }],
    ['leaving WhenEmpty for the default', 'checkout', { [POLICY]: undefined }],
    ['removing the whole block', 'checkout', { '/spec/disruption': undefined }],
    ['leaving Balanced for Cost', 'inference', { [POLICY]: EAGER }],
    ['a shorter wait', 'general', { [WAIT]: '299s' }],
    ['the default wait', 'general', { [WAIT]: undefined }],
    ['a wait in place of Never', 'general', { [WAIT]: '900h' }, { [WAIT]: 'Never' }],
    ['a larger budget', 'general', budgets({ nodes: '20%' })],
    ['a count that may be more than the share', 'general', budgets({ nodes: '2' })],
    ['no budget', 'general', budgets()],
    ['the default budget in place of 5%', 'general', { [BUDGETS]: undefined }, budgets({ nodes: '5%' })],
    ['a budget for fewer reasons', 'general', budgets({ nodes: '10%', reasons: ['Empty'] })],
    ['removing a freeze', 'inference', { [`${BUDGETS}/1`]: undefined }],
    ['moving a freeze', 'inference', { [`${BUDGETS}/1/schedule`]: '0 9 * * mon-fri' }],
    ['a shorter freeze', 'inference', { [`${BUDGETS}/1/duration`]: '10h' }],
    ['mending a schedule', 'general', budgets(freeze('0 0 * * 0')), budgets(freeze('0 0 * * 7'))],
    ['another family', 'general', { [`${RULES}/2/values/4`]: 'r7i' }],
    ['removing a requirement', 'inference', { [`${RULES}/2`]: undefined }],
    ['less variety', 'general', { [`${RULES}/2/minValues`]: 2 }, { [`${RULES}/2/minValues`]: 3 }],
    [
      'widening as it narrows past no node',
      'inference',
      {
        [`${RULES}/0/values`]: ['amd64', 'arm64'],
        [`${RULES}/3`]: { key: 'kubernetes.io/os', operator: 'In', values: ['linux'] },
      },
    ],
    ['room for a pool above its limit', 'general', { '/spec/limits/cpu': 96 }, { '/spec/limits/cpu': 8 }],
  ])('can evict: %s', async (_, name, edits, first) => {
    const { consequences, changes } = await plan(name, edits, first);
    expect(changes.filter(({ impact }) => !['none', 'new-nodes'].includes(impact))).not.toEqual([]);
    expect(consequences.sentence).toMatch(/^Can evict pods from up to \d+ nodes$/);
    expect(consequences.disruptive).toBe(true);
  });

  it.each<Case>([
    ['going to WhenEmpty', 'general', { [POLICY]: 'WhenEmpty' }],
    ['going to Balanced', 'general', { [POLICY]: 'Balanced' }],
    ['leaving WhenEmpty with a wait of Never', 'checkout', { [POLICY]: EAGER, [WAIT]: 'Never' }],
    ['a longer wait', 'general', { [WAIT]: '1h' }],
    ['a smaller budget', 'general', budgets({ nodes: '5%' })],
    ['one node in place of a share', 'general', budgets({ nodes: '1' })],
    ['a further budget', 'general', budgets({ nodes: '10%' }, freeze('@daily'))],
    [
      'removing a budget that never wins',
      'general',
      budgets({ nodes: '2' }),
      budgets({ nodes: '2' }, { nodes: '5' }),
    ],
    ['a longer freeze on more days', 'inference', { [`${BUDGETS}/1`]: freeze('0 7 * * 1-6', '12h') }],
    ['widening under WhenEmpty', 'checkout', { [`${RULES}/2`]: undefined }],
    ['widening with a wait of Never', 'general', { [`${RULES}/2`]: undefined, [WAIT]: 'Never' }],
    ['raising a limit that is not reached', 'general', { '/spec/limits/cpu': 200 }],
  ])('is not: %s', async (_, name, edits, first) => {
    const { consequences, impact } = await plan(name, edits, first);
    expect(consequences.disruptive).toBe(false);
    expect(['none', 'new-nodes']).toContain(impact);
  });

  it('is said beside a replacement of fewer nodes', async () => {
    const { consequences } = await plan('general', { [`${RULES}/0/values`]: ['amd64'], [WAIT]: '0s' });
    expect(consequences.sentence).toBe(
      'Replaces 4 of 10 nodes, at most 1 at a time (10% of 10); can evict pods from up to 10 nodes',
    );
  });
});

describe('drift', () => {
  const VOLUMES = '/spec/blockDeviceMappings';
  const volume = (deviceName: string, volumeSize: string) => ({ deviceName, ebs: { volumeSize } });
  const [a, b] = [volume('/dev/xvda', '1024Gi'), volume('/dev/xvdb', '20Gi')];

  it.each<Case>([
    ["removing the CRD's default", 'general', { [`${NODE}/expireAfter`]: undefined }],
    ['720h as 720h0m0s', 'general', { [`${NODE}/expireAfter`]: '720h0m0s' }],
    [
      '1h as 60m',
      'general',
      { [`${NODE}/terminationGracePeriod`]: '60m' },
      { [`${NODE}/terminationGracePeriod`]: '1h' },
    ],
    ['reordered values', 'general', { [`${RULES}/0/values`]: ['arm64', 'amd64'] }],
    ['reordered volumes', 'standard', { [VOLUMES]: [b, a] }, { [VOLUMES]: [a, b] }],
    ['1024Gi as 1Ti', 'standard', { [`${VOLUMES}/0/ebs/volumeSize`]: '1Ti' }, { [VOLUMES]: [a] }],
    ['rootVolume: false', 'standard', { [`${VOLUMES}/0/rootVolume`]: false }],
    ['removing default metadata options', 'standard', { '/spec/metadataOptions': undefined }],
    ["stating the alias's family", 'standard', { '/spec/amiFamily': 'AL2023' }],
    [
      "removing the alias's family",
      'standard',
      { '/spec/amiFamily': undefined },
      { '/spec/amiFamily': 'AL2023' },
    ],
  ])('is none for %s', async (_, name, edits, first) => {
    const { consequences, changes } = await plan(name, edits, first);
    expect(consequences).toMatchObject({ sentence: 'Does not affect any node', disruptive: false });
    expect(new Set(changes.map(({ impact }) => impact))).toEqual(new Set(['none']));
  });

  it.each<Case>([
    [
      'removing another lifetime',
      'general',
      { [`${NODE}/expireAfter`]: undefined },
      { [`${NODE}/expireAfter`]: '24h' },
    ],
    ['a lifetime of Never', 'general', { [`${NODE}/expireAfter`]: 'Never' }],
    ['a label that no node has', 'general', { [`${RULES}/4`]: { key: 'team', operator: 'Exists' } }],
    ['80Gi as 80G', 'standard', { [`${VOLUMES}/0/ebs/volumeSize`]: '80G' }],
    ['the Custom family', 'standard', { '/spec/amiFamily': 'Custom' }],
    ['other user data', 'standard', { '/spec/userData': 'true' }],
  ])('is certain for %s', async (_, name, edits, first) => {
    expect((await plan(name, edits, first)).consequences.sentence).toMatch(/^Replaces (\d+) of \1 nodes/);
  });

  it.each([
    [budgets({ nodes: '11%' }), 'at most 2 at a time (11% of 10, rounded up)'],
    [budgets({ nodes: '50%' }, { nodes: '3' }), 'at most 3 at a time'],
    [budgets({ nodes: '2' }, { ...freeze('@daily'), nodes: '5' }), 'at most 2 at a time'],
    [
      // The 30th of February never comes.
      budgets({ nodes: '30%' }, freeze('0 0 30 2 *')),
      'at most 3 at a time (30% of 10; paused during scheduled hours)',
    ],
    [
      budgets({ ...freeze('0 24 * * *'), reasons: ['Empty'] }),
      "but not until its budget's schedule is mended; all of them are held for now",
    ],
    [
      budgets({ nodes: '30%' }, freeze('@hourly')),
      'at most 3 at a time (30% of 10; paused during scheduled hours); all of them are held for now',
    ],
  ])('under %j goes %s', async (first, pace) => {
    const { consequences } = await plan('general', { [`${NODE}/expireAfter`]: '1h' }, first);
    expect(consequences.sentence).toBe(`Replaces 10 of 10 nodes, ${pace}`);
  });
});

describe('what only the controller refuses', () => {
  const taint = (value: string, effect = 'NoSchedule') => ({ key: 'example.com/lane', value, effect });
  const LABELS = '/spec/template/metadata/labels';

  function crdOf(kind: string) {
    const { type, spec } = definitions.find((each) => each.type.kind === kind)!;
    const versions = [
      { name: type.version, schema: { openAPIV3Schema: { type: 'object', properties: { spec } } } },
    ];
    return fileOf({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      spec: { group: type.group, names: type, scope: 'Cluster', versions },
    });
  }

  /** What the form, the plan and `validate` say, the last for a file that also holds the classes. */
  async function issuesEverywhere(name: string, edits: Edits) {
    const base = await read(name);
    const draft = edited(base, edits);
    const { schema } = (await gateway.request('GET', `/api/v1/kinds/k/${kindOf(name)}?parent=-`)).body;
    const beside = kindOf(name) === POOLS ? [await read('standard')] : [];
    const file = fileOf([draft, ...beside].map((manifest) => stringify(manifest)).join('---\n'));
    const { stdout } = await outcomeOf(() => run([file], { crd: crdOf(draft.kind), json: true }));
    return [
      createValidator(schema, celRules)(draft, { base }),
      (await put(name, () => draft, '?dryRun=true')).issues,
      JSON.parse(stdout).issues.filter(({ message }) => !message.startsWith('Not checked')),
    ];
  }

  it.each<[string, Edits, string, RegExp]>([
    ...['15 4 * * fri-sun', '0 0 * * sat-sun'].map((text) => [
      'general',
      budgets(freeze(text)),
      `${BUDGETS}/0/schedule`,
      /cannot wrap.*disrupts no node/,
    ]),
    ...['0 0 * * 7', '0 0 * * 5#2'].map((text) => [
      'general',
      budgets(freeze(text)),
      `${BUDGETS}/0/schedule`,
      /weekday must be from 0 to 6/,
    ]),
    ['general', budgets(freeze('0 24 * * *')), `${BUDGETS}/0/schedule`, /hour must be from 0 to 23/],
    ['general', budgets(freeze('0 0 L * *')), `${BUDGETS}/0/schedule`, /day of the month/],
    ['general', { [`${NODE}/taints`]: [taint('blue'), taint('green')] }, `${NODE}/taints/1`, /not ready/],
    [
      'general',
      { [`${NODE}/taints`]: [taint('a')], [`${NODE}/startupTaints`]: [taint('b')] },
      `${NODE}/startupTaints/0`,
      /not ready/,
    ],
    ['general', { [`${NODE}/taints`]: [taint('a'.repeat(64))] }, `${NODE}/taints/0/value`, /not ready/],
    ['general', { [LABELS]: { 'my team': 'a' } }, `${LABELS}/my team`, /^The key .*not ready/],
    ['general', { [LABELS]: { '': 'a' } }, `${LABELS}/`, /^The key .*not ready/],
    ['general', { [`${RULES}/2/values/0`]: 'c7g, c7i' }, `${RULES}/2/values/0`, /not ready/],
    ['general', { [`${RULES}/1/values`]: ['ondemand'] }, `${RULES}/1/values`, /not ready/],
    ['general', { [`${RULES}/1/values`]: ['spot', 'ondemand'] }, `${RULES}/1/values`, /ignores any other/],
    [
      'general',
      { [`${NODE}/nodeClassRef/name`]: 'standrad' },
      `${NODE}/nodeClassRef/name`,
      /no EC2NodeClass/,
    ],
    ['general', { '/spec/limits/memory': 800 }, '/spec/limits/memory', /No node fits/],
    ['general', { '/spec/limits/memory': '800m' }, '/spec/limits/memory', /No node fits/],
    ['gpu', { '/spec/userData': '#!/bin/sh\necho hunter2\n' }, '/spec/userData', /TOML/],
    ['gpu', { '/spec/userData': '# setup\necho hunter2\n' }, '/spec/userData', /TOML/],
  ])('is flagged alike everywhere: %s with %j', async (name, edits, path, message) => {
    for (const issues of await issuesEverywhere(name, edits)) {
      expect(issues).toMatchObject([{ path, severity: 'warning', message: expect.stringMatching(message) }]);
      expect(JSON.stringify(issues)).not.toContain('hunter2');
    }
  });

  it.each<[string, Edits]>([
    ['general', budgets(freeze('@daily'), freeze('*/15 0-6,22 ? JAN-mar sun-sat'), freeze('5/10 * * * *'))],
    ['general', { [`${NODE}/taints`]: [taint('a'), taint('a', 'NoExecute')] }],
    ['general', { '/spec/limits': { memory: '0', cpu: 0 } }],
    ['gpu', { '/spec/userData': '# ours\n\n[settings.kubernetes]\nmax-pods = 50\n' }],
    ['gpu', { '/spec/userData': 'settings.kubernetes."max-pods" = 50' }],
    ['gpu', { '/spec/userData': '#!/bin/sh\ntrue', '/spec/amiFamily': 'Custom' }],
    ['standard', { '/spec/userData': '#!/bin/sh\ntrue' }],
  ])('is not found in %s with %j', async (name, edits) => {
    expect(await issuesEverywhere(name, edits)).toEqual([[], [], []]);
  });

  it('is not a class that was created a moment ago', async () => {
    const edits = { [`${NODE}/nodeClassRef/name`]: 'fresh' };
    expect((await plan('general', edits)).issues).toHaveLength(1);
    const draft = { metadata: { name: 'fresh' }, spec: getAt(await read('gpu'), '/spec') };
    await gateway.request('POST', `/api/v1/resources/k/${CLASSES}/-`, { body: { draft } });
    expect((await put('general', (base) => edited(base, edits), '?dryRun=true')).issues).toEqual([]);
  });
});
