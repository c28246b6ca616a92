import fc from 'fast-check';
import { quantityAmount } from '#core/quantity.ts';
import { affinity, asking, nodePoolOf, REGION, rule } from '#providers/kubernetes/testing/pods.ts';
import { karpenterAllocatable, karpenterTypes } from '../catalog/karpenter-types.ts';

export const [POOLS, PODS_PER_POOL] = [40, 15];
const SEED = 17;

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
const TYPES = [
  'm7i.large',
  'm7g.large',
  'c7i.xlarge',
  'c7g.xlarge',
  'r6a.xlarge',
  'm6i.2xlarge',
  'c6g.4xlarge',
  'g5.xlarge',
  't3.large',
];
export const ZONES = ['a', 'b', 'c'].map((letter) => REGION + letter);
const TEAMS = ['a', 'b', 'c'];
const [labelsOf, allocatableOf] = [karpenterTypes(), karpenterAllocatable()];

const some = (values, maxLength = 2) => fc.subarray(values, { minLength: 1, maxLength });
const maybe = (arbitrary, percent: number) =>
  fc.oneof({ weight: percent, arbitrary }, { weight: 100 - percent, arbitrary: fc.constant(undefined) });
const few = (arbitrary, maxLength: number) => fc.array(arbitrary, { maxLength, size: 'max' });

const VALUES = {
  [ARCH]: ['amd64', 'arm64'],
  [ZONE]: ZONES,
  [CAPACITY]: ['spot', 'on-demand'],
  [TYPE]: TYPES,
  [FAMILY]: TYPES.map((type) => type.split('.')[0]),
  team: TEAMS,
  disk: ['ssd', 'hdd'],
};
const key = fc.constantFrom(...Object.keys(VALUES));
const expression = fc.oneof(
  {
    weight: 6,
    arbitrary: key.chain((name) =>
      fc
        .tuple(fc.constantFrom('In', 'NotIn'), some(VALUES[name]))
        .map(([operator, values]) => rule(name, operator, ...values)),
    ),
  },
  {
    weight: 2,
    arbitrary: fc
      .tuple(
        fc.constantFrom('team', 'disk', 'karpenter.k8s.aws/instance-gpu-name'),
        fc.constantFrom('Exists', 'DoesNotExist'),
      )
      .map(([name, operator]) => rule(name, operator)),
  },
  {
    weight: 2,
    arbitrary: fc
      .tuple(fc.constantFrom(CPU, 'tier'), fc.constantFrom('Gt', 'Lt'), fc.constantFrom('2', '4', '8'))
      .map((parts) => rule(...parts)),
  },
);
const effect = fc.constantFrom('NoSchedule', 'NoExecute', 'PreferNoSchedule');
const toleration = fc.oneof(
  fc.record({ key: fc.constant('team'), value: fc.constantFrom(...TEAMS), effect: maybe(effect, 40) }),
  fc.record({ key: fc.constant('team'), operator: fc.constant('Exists'), effect: maybe(effect, 40) }),
  fc.record({ operator: fc.constant('Exists'), effect: maybe(effect, 40) }),
);

/** Sizes on both sides of what the types leave, where a wrong sum shows. */
const requests = fc.record({
  cpu: fc.constantFrom('50m', '100m', '250m', '500m', '900m', '1', '1830m', '1930m', '2', '3900m'),
  memory: fc.constantFrom('64Mi', '128Mi', '256Mi', '1Gi', '3Gi', '6500Mi', '7Gi'),
});
const containers = (prefix: string, sizes: object[], more?: (index: number) => object) =>
  sizes.map((size, index) => asking(size, { name: `${prefix}-${index}`, ...more?.(index) }));

const pod = fc
  .record({
    selector: maybe(
      key.chain((name) => fc.constantFrom(...VALUES[name]).map((value) => ({ [name]: value }))),
      20,
    ),
    terms: maybe(
      fc.array(fc.array(expression, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 2 }),
      50,
    ),
    tolerations: few(toleration, 2),
    main: fc.array(requests, { minLength: 1, maxLength: 2 }),
    init: few(fc.tuple(requests, fc.boolean()), 2),
    gpu: maybe(fc.constant({ 'nvidia.com/gpu': '1' }), 6),
    volume: maybe(fc.constantFrom(...ZONES), 20),
  })
  .map(({ selector, terms, tolerations, main, init, gpu, volume }) => ({
    nodeSelector: selector,
    ...(terms && affinity(...terms)),
    tolerations,
    containers: [
      ...containers('main', main),
      ...(gpu ? [{ name: 'gpu', image: 'none', resources: { limits: gpu } }] : []),
    ],
    initContainers: containers(
      'init',
      init.map(([size]) => size),
      (index) => (init[index][1] ? { restartPolicy: 'Always' } : {}),
    ),
    volumes: volume && [{ name: 'data', persistentVolumeClaim: { claimName: volume } }],
  }));

const pool = fc.record({
  types: some(TYPES, 3),
  zones: some(ZONES),
  capacities: some(VALUES[CAPACITY]),
  teams: maybe(some(TEAMS), 50),
  disk: maybe(fc.constantFrom('ssd', 'hdd'), 40),
  tier: maybe(fc.constantFrom('3', '5', 'gold'), 40),
  taint: maybe(fc.record({ key: fc.constant('team'), value: fc.constantFrom(...TEAMS), effect }), 45),
  daemon: maybe(
    fc.record({
      tolerations: few(toleration, 1),
      arch: maybe(fc.constantFrom('amd64', 'arm64'), 40),
      cpu: fc.constantFrom('100m', '500m'),
    }),
    60,
  ),
  pods: fc.array(pod, { minLength: PODS_PER_POOL, maxLength: PODS_PER_POOL }),
});

/** Each pool with every node that it could start, built from Karpenter's reference and not from our catalogue. */
export const cases = fc.sample(pool, { seed: SEED, numRuns: POOLS, unbiased: true }).map((drawn, index) => {
  const { types, zones, capacities, teams, disk, tier, taint, daemon, pods } = drawn;
  const name = `pool-${index}`;
  // The label `case` keeps each pod to its own pool's nodes.
  const labels = { case: name, disk, tier };
  const taints = taint ? [taint] : [];
  const requirements = [
    rule(TYPE, 'In', ...types),
    rule(ZONE, 'In', ...zones),
    rule(CAPACITY, 'In', ...capacities),
    ...(teams ? [rule('team', 'In', ...teams)] : []),
  ];
  const choices = types.flatMap((type) =>
    zones.flatMap((zone) =>
      capacities.flatMap((capacity) =>
        (teams ?? [undefined]).map((team) => ({ type, zone, capacity, team })),
      ),
    ),
  );
  const nodes = choices.map(({ type, zone, capacity, team }, number) => {
    const allocatable = allocatableOf.get(type)!;
    const own = { [ZONE]: zone, [CAPACITY]: capacity, team, 'karpenter.sh/nodepool': name };
    return {
      metadata: { name: `${name}-${number}`, labels: { ...labelsOf.get(type), ...labels, ...own } },
      spec: { taints },
      status: {
        allocatable,
        capacity: { ...allocatable, cpu: String(Math.ceil(quantityAmount(allocatable.cpu)!)) },
        conditions: [{ type: 'Ready', status: 'True' }],
      },
    };
  });
  const daemonSet = daemon && {
    metadata: { name },
    spec: {
      selector: { matchLabels: { daemon: name } },
      template: {
        metadata: { labels: { daemon: name } },
        spec: {
          nodeSelector: { case: name, [ARCH]: daemon.arch },
          tolerations: daemon.tolerations,
          containers: [asking({ cpu: daemon.cpu, memory: '200Mi' })],
        },
      },
    },
  };
  return {
    nodePool: nodePoolOf({ name, requirements, labels, taints }),
    nodes,
    daemonSet,
    pods: pods.map((spec, number) => ({
      metadata: { name: `${name}-pod-${number}`, labels: { judged: 'yes' } },
      spec: { ...spec, nodeSelector: { ...spec.nodeSelector, case: name } },
    })),
  };
});

const budget = fc.record({
  minAvailable: fc.integer({ min: 0, max: 3 }),
  unhealthyPodEvictionPolicy: maybe(fc.constantFrom('AlwaysAllow', 'IfHealthyBudget'), 60),
  selector: fc.constantFrom(
    undefined,
    {},
    { matchLabels: { app: 'a' } },
    { matchLabels: { app: 'b' } },
    { matchExpressions: [rule('app', 'NotIn', 'a')] },
    { matchExpressions: [rule('app', 'Exists')] },
  ),
});
const running = fc.record({
  app: maybe(fc.constantFrom('a', 'b'), 85),
  state: fc.constantFrom('ready', 'ready', 'ready', 'unready', 'unready', 'pending'),
});

/** Each is a namespace of pods and PodDisruptionBudgets. */
export const budgetCases = fc.sample(
  fc.record({
    pods: fc.array(running, { minLength: 3, maxLength: 4 }),
    budgets: fc.array(budget, { minLength: 1, maxLength: 2 }),
  }),
  { seed: SEED, numRuns: 150, unbiased: true },
);
