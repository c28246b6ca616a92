import { describe, expect, test } from 'vitest';
import { getAt } from '#core/pointer.ts';
import { verdictOf } from '#core/scheduling/misfit.ts';
import { admit } from '#core/scheduling/remedy.ts';
import { affinity, asking, fitOf, nodePoolOf, podOf, rule } from '../testing/pods.ts';
import { demandsOf } from './demands.ts';

const [ARCH, ZONE, TYPE] = [
  'kubernetes.io/arch',
  'topology.kubernetes.io/zone',
  'node.kubernetes.io/instance-type',
];
const [CAPACITY, FAMILY, CPU] = [
  'karpenter.sh/capacity-type',
  'karpenter.k8s.aws/instance-family',
  'karpenter.k8s.aws/instance-cpu',
];
const taint = (value, effect = 'NoSchedule') => ({ taints: [{ key: 'team', value, effect }] });
const tolerating = (toleration) => ({ tolerations: [{ key: 'team', ...toleration }] });
const requiring = (...requirements) => ({ requirements });
const large = requiring(rule(TYPE, 'In', 'm7i.large'));
const wanting = (requests) => ({ containers: [asking(requests)] });
const GIB = 2 ** 30;

/** True, the words of the misfit, or what was not checked. */
async function judge(pool, pod, around = {}) {
  const fit = (await fitOf(nodePoolOf(pool), around)).of(demandsOf(podOf(pod)));
  if (fit.misfits.length > 0) return fit.misfits.map(({ message }) => message).join('; ');
  return verdictOf(fit) ?? fit.doubts;
}

test.each([
  ['another value', taint('payments'), tolerating({ value: 'checkout' }), 'does not tolerate team=payments'],
  ['the same value', taint('payments'), tolerating({ value: 'payments' }), true],
  [
    'another effect',
    taint('a', 'NoExecute'),
    tolerating({ value: 'a', effect: 'NoSchedule' }),
    'does not tolerate team=a:NoExecute',
  ],
  ['any value', taint('a'), tolerating({ operator: 'Exists' }), true],
  ['any taint', taint('a'), { tolerations: [{ operator: 'Exists' }] }, true],
  ['a taint that only prefers', taint('a', 'PreferNoSchedule'), {}, true],
  ['a number above', taint('950'), tolerating({ operator: 'Gt', value: '900' }), true],
  [
    'a number below',
    taint('850'),
    tolerating({ operator: 'Gt', value: '900' }),
    'does not tolerate team=850',
  ],

  ['a label of the template', { labels: { team: 'a' } }, { nodeSelector: { team: 'a' } }, true],
  [
    'a label that the pool lacks',
    {},
    { nodeSelector: { team: 'a' } },
    'needs team=a, which the pool does not offer',
  ],
  ['no such label', {}, affinity([rule('team', 'NotIn', 'a'), rule('tier', 'DoesNotExist')]), true],
  ['any value of a label', requiring(rule('team', 'Exists')), { nodeSelector: { team: 'a' } }, true],
  [
    'a second term',
    { labels: { team: 'a' } },
    affinity([rule('team', 'In', 'b')], [rule('team', 'In', 'a')]),
    true,
  ],
  [
    'a selector against its affinity',
    requiring(rule('team', 'In', 'a', 'b')),
    { nodeSelector: { team: 'a' }, ...affinity([rule('team', 'In', 'b')]) },
    'needs team=a and team=b, which the pool does not offer',
  ],
  [
    'the pool by name',
    {},
    { nodeSelector: { 'karpenter.sh/nodepool': 'api' } },
    'needs karpenter.sh/nodepool=api, which the pool does not offer',
  ],
  [
    'one node',
    {},
    { nodeSelector: { 'kubernetes.io/hostname': 'a' } },
    'needs kubernetes.io/hostname=a, and no node is started for a pod that names this label',
  ],
  [
    "another provider's label",
    {},
    affinity([rule('eks.amazonaws.com/compute-type', 'NotIn', 'fargate')]),
    true,
  ],
  [
    'Windows',
    {},
    { nodeSelector: { 'kubernetes.io/os': 'windows' } },
    'needs kubernetes.io/os=windows, which the pool does not offer',
  ],

  [
    'an old spelling',
    requiring(rule(ARCH, 'In', 'amd64')),
    { nodeSelector: { 'beta.kubernetes.io/arch': 'arm64' } },
    `needs ${ARCH}=arm64, which the pool does not offer`,
  ],
  [
    'a label that the family implies',
    requiring(rule(FAMILY, 'In', 'm7i')),
    { nodeSelector: { [ARCH]: 'arm64' } },
    `needs ${ARCH}=arm64, which none of the pool's machines has`,
  ],
  [
    'two labels that no one type has',
    {},
    { nodeSelector: { [ARCH]: 'arm64', [FAMILY]: 'm7i' } },
    `needs ${FAMILY}=m7i, which none of the pool's machines has together with its other labels`,
  ],
  ['bounds that overlap', requiring(rule(CPU, 'Lt', '9')), affinity([rule(CPU, 'Gt', '7')]), true],
  [
    'spot',
    requiring(rule(CAPACITY, 'In', 'on-demand')),
    { nodeSelector: { [CAPACITY]: 'spot' } },
    `needs ${CAPACITY}=spot, which the pool does not offer`,
  ],
  [
    'a zone in another region',
    {},
    { nodeSelector: { [ZONE]: 'us-east-1a' } },
    `needs ${ZONE}=us-east-1a, which none of the pool's machines has`,
  ],

  ['all that a node leaves', large, wanting({ cpu: '1930m', memory: '6903Mi' }), true],
  [
    'a little more CPU',
    large,
    wanting({ cpu: '1931m' }),
    'needs 1.931 vCPU, and a new node of the pool leaves pods at most 1.93 vCPU',
  ],
  [
    'the nominal memory',
    large,
    wanting({ memory: '8Gi' }),
    'needs 8 GiB, and a new node of the pool leaves pods at most 6.741 GiB',
  ],
  [
    'a GPU',
    large,
    wanting({ 'nvidia.com/gpu': '1' }),
    'needs 1 nvidia.com/gpu, and a new node of the pool has none',
  ],
  [
    'a limit below every machine',
    { ...large, limits: { cpu: 1 } },
    {},
    'needs a node that would take the pool past its limit of 1 vCPU',
  ],
  [
    'too little variety',
    requiring({ ...rule(FAMILY, 'In', 'm7i', 'm7g'), minValues: 2 }),
    { nodeSelector: { [ARCH]: 'arm64' } },
    'leaves the pool 1 of the 2 values of instance family that its minValues asks for',
  ],
  ['a fixed size', { replicas: 3 }, {}, 'gets no node from the pool, as it has a fixed size'],

  [
    'spread',
    {},
    { topologySpreadConstraints: [{ whenUnsatisfiable: 'DoNotSchedule' }] },
    ['topology spread'],
  ],
  [
    'spread that only prefers',
    {},
    { topologySpreadConstraints: [{ whenUnsatisfiable: 'ScheduleAnyway' }] },
    true,
  ],
  [
    'pod anti-affinity',
    {},
    { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{}] } } },
    ['pod affinity'],
  ],
  ['a resource claim', {}, { resourceClaims: [{}] }, ['resource claims']],
  ['a resource that is not modelled', {}, wanting({ 'hugepages-2Mi': '1Gi' }), ['its hugepages-2Mi']],
  [
    'a label that the catalogue lacks',
    {},
    { nodeSelector: { 'karpenter.k8s.aws/instance-ebs-bandwidth': '1' } },
    ['the label karpenter.k8s.aws/instance-ebs-bandwidth'],
  ],
  [
    'a filter that the catalogue lacks',
    requiring(rule('karpenter.k8s.aws/instance-ebs-bandwidth', 'Gt', '1')),
    {},
    ["the pool's filter on karpenter.k8s.aws/instance-ebs-bandwidth"],
  ],
  [
    'a size within what may be reserved',
    requiring(rule(TYPE, 'In', 't3.large')),
    wanting({ memory: '6900Mi' }),
    ['how much of a node is reserved'],
  ],
  ['a misfit beside a doubt', taint('a'), { resourceClaims: [{}] }, 'does not tolerate team=a'],
])('%s', async (_, pool, pod, expected) => expect(await judge(pool, pod)).toEqual(expected));

test('only the DaemonSets that would run on a node take from it', async () => {
  const agent = (more) => ({ daemonSets: [{ ...wanting({ cpu: '1' }), ...more }] });
  const pod = { ...wanting({ cpu: '1' }), tolerations: [{ operator: 'Exists' }] };
  expect(await judge(large, pod, agent({}))).toBe(
    'needs 1 vCPU, and a new node of the pool leaves pods at most 0.93 vCPU',
  );
  expect(await judge(large, pod, agent({ nodeSelector: { [ARCH]: 'arm64' } }))).toBe(true);
  expect(await judge({ ...large, ...taint('a') }, pod, agent({}))).toBe(true);
});

test("a node class's subnets and kubelet settings count", async () => {
  const nodeClass = {
    spec: { kubelet: { systemReserved: { cpu: '1' } } },
    status: { subnets: [{ zone: 'eu-central-1a' }] },
  };
  expect(await judge(large, { nodeSelector: { [ZONE]: 'eu-central-1b' } }, { nodeClass })).toMatch(
    /does not offer/,
  );
  expect(await judge(large, wanting({ cpu: '1' }), { nodeClass })).toMatch(/at most 0.93 vCPU/);
});

test('running nodes count against a limit, except for a pod whose own node would go', async () => {
  const fit = await fitOf(nodePoolOf({ ...large, limits: { cpu: 9 } }), { used: { cpu: 8 } });
  expect(fit.of(demandsOf(podOf())).misfits[0]?.message).toMatch(/limit of 9 vCPU, with 8 vCPU in use/);
  expect(verdictOf(fit.of(demandsOf(podOf()), { isResident: true }))).toBe(true);
});

test('a pool that runs a type which the catalogue lacks is not said to be too small', async () => {
  expect(await judge(large, wanting({ cpu: '8' }), { runningTypes: ['m11i.huge'] })).toEqual([
    'machines that the catalogue lacks',
  ]);
});

test.each([
  ['containers add up', { containers: [asking({ cpu: '1' }), asking({ cpu: '2' })] }, 3],
  [
    'a larger init container decides',
    { ...wanting({ cpu: '1' }), initContainers: [asking({ cpu: '4' })] },
    4,
  ],
  [
    'a sidecar runs beside them',
    { ...wanting({ cpu: '1' }), initContainers: [asking({ cpu: '2' }, { restartPolicy: 'Always' })] },
    3,
  ],
  [
    'and beside a later init container',
    {
      ...wanting({ cpu: '1' }),
      initContainers: [asking({ cpu: '2' }, { restartPolicy: 'Always' }), asking({ cpu: '4' })],
    },
    6,
  ],
  [
    'but not an earlier one',
    {
      ...wanting({ cpu: '1' }),
      initContainers: [asking({ cpu: '4' }), asking({ cpu: '2' }, { restartPolicy: 'Always' })],
    },
    4,
  ],
  [
    "the pod's own request overrides, and overhead is added",
    { resources: { requests: { cpu: '5' } }, overhead: { cpu: '1' } },
    6,
  ],
  ['a limit stands in for a request', { containers: [{ resources: { limits: { cpu: '2' } } }] }, 2],
])('requests: %s', (_, spec, cpu) => expect(demandsOf(podOf(spec)).requests).toEqual({ cpu, pods: 1 }));

test('during a resize the highest request counts', () => {
  const status = { containerStatuses: [{ name: 'main', allocatedResources: { memory: '2Gi' } }] };
  expect(demandsOf({ ...podOf(wanting({ memory: '1Gi' })), status }).requests.memory).toBe(2 * GIB);
});

describe('the smallest edit', () => {
  const REQUIREMENTS = '/spec/template/spec/requirements';
  const edit = (pool, pod, around = {}) =>
    admit(nodePoolOf(pool), demandsOf(podOf(pod)), (draft) => fitOf(draft, around));

  test.each([
    [taint('a'), {}, ['Remove the taint team=a'], '/spec/template/spec/taints', undefined],
    [
      {},
      { nodeSelector: { 'a/b': 'c' } },
      ['Add the label a/b=c'],
      '/spec/template/metadata/labels',
      { 'a/b': 'c' },
    ],
    [
      requiring(rule(ZONE, 'In', 'eu-central-1a')),
      { nodeSelector: { [ZONE]: 'eu-central-1b' } },
      ['Allow the zone eu-central-1b'],
      `${REQUIREMENTS}/0/values`,
      ['eu-central-1a', 'eu-central-1b'],
    ],
    [
      requiring(rule(CAPACITY, 'NotIn', 'spot')),
      { nodeSelector: { [CAPACITY]: 'spot' } },
      ['Allow the capacity type spot'],
      REQUIREMENTS,
      [],
    ],
    [
      requiring(rule(CPU, 'Lt', '5')),
      wanting({ cpu: '6' }),
      ["Raise each machine's maximum vCPUs to 8"],
      `${REQUIREMENTS}/0/values`,
      ['9'],
    ],
    [
      requiring(rule(ARCH, 'In', 'amd64'), rule(FAMILY, 'In', 'm7i', 'm7g')),
      { nodeSelector: { [ARCH]: 'arm64' } },
      ['Allow the architecture arm64'],
      `${REQUIREMENTS}/1/values`,
      ['m7i', 'm7g'],
    ],
    [
      { ...large, ...taint('a'), limits: { cpu: 1 } },
      {},
      ['Remove the taint team=a', 'Raise the limit to 2 vCPU'],
      '/spec/limits/cpu',
      2,
    ],
  ])('%j for %j', async (pool, pod, steps, path, value) => {
    const found = await edit(pool, pod);
    expect(found?.steps).toEqual(steps);
    expect(getAt(found?.draft, path)).toEqual(value);
  });

  test.each([
    ['it fits', {}, {}],
    [
      "the label has another value, which the pool's own pods may need",
      { labels: { team: 'a' } },
      { nodeSelector: { team: 'b' } },
    ],
    ['it names another pool', {}, { nodeSelector: { 'karpenter.sh/nodepool': 'api' } }],
    ['no machine is that large', large, wanting({ cpu: '5000' })],
  ])('is none where %s', async (_, pool, pod) => expect(await edit(pool, pod)).toBeUndefined());
});
