import type { Texts, Values } from './edits.ts';

const head = (name: string) => `apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata:\n  name: ${name}\n`;

/** Two overlays of one base, with a patch of every sort between them. */
export const OVERLAYS: Texts = {
  'base/kustomization.yaml': 'resources:\n- pools.yaml\n',
  'base/pools.yaml': `${head('web')}spec:
  weight: 1
  limits: {cpu: 8, memory: 32Gi}
  disruption:
    consolidateAfter: 1m # quick
    consolidationPolicy: WhenEmpty
  template:
    spec:
      expireAfter: "720h"
      requirements:
      - key: arch
        values: [amd64]
      taints:
      - key: base
---
${head('batch')}spec:
  weight: 2
`,
  'components/slow/kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: NodePool}
  patch: |-
    - op: add
      path: /spec/replicas
      value: 3
`,
  'prod/kustomization.yaml': `namePrefix: prod-
labels:
  - pairs: {env: prod}
resources:
  - ../base
components:
  - ../components/slow
patches:
  - path: limits.yaml
  - target:
      kind: NodePool
      name: w.*
    patch: |
      - op: replace
        path: /spec/weight
        value: 10 # first choice
      - op: add
        path: /spec/template/spec/taints/-
        value:
          key: prod
`,
  'prod/limits.yaml': `${head('web')}spec:\n  limits:\n    cpu: 100\n`,
  'staging/kustomization.yaml': `resources: [../base]
patchesStrategicMerge:
- |-
  apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata:
    name: web
  spec:
    disruption:
      consolidateAfter: 5m
`,
};

const NODE = '/spec/template/spec';

/** Each is a change to `prod-web`: the lines that it should alter, and who else it reaches. */
export const OVERLAY_CASES: [title: string, values: Values, lines: string[], alsoChanges?: string[]][] = [
  [
    'the patch that sets a value',
    { '/spec/limits/cpu': 120 },
    ['prod/limits.yaml -    cpu: 100', 'prod/limits.yaml +    cpu: 120'],
  ],
  [
    'an operation inside the kustomization',
    { '/spec/weight': 20 },
    [
      'prod/kustomization.yaml -        value: 10 # first choice',
      'prod/kustomization.yaml +        value: 20 # first choice',
    ],
  ],
  [
    'an item that an operation appends',
    { [`${NODE}/taints/1/effect`]: 'NoSchedule' },
    ['prod/kustomization.yaml +          effect: NoSchedule'],
  ],
  [
    'the base, which staging shares',
    { [`${NODE}/requirements/0/values`]: ['amd64', 'arm64'] },
    ['base/pools.yaml -        values: [amd64]', 'base/pools.yaml +        values: [amd64, arm64]'],
    ['NodePool web in staging'],
  ],
  [
    'the base, where staging has a value of its own',
    { '/spec/disruption/consolidateAfter': '2m' },
    [
      'base/pools.yaml -    consolidateAfter: 1m # quick',
      'base/pools.yaml +    consolidateAfter: 2m # quick',
    ],
  ],
  [
    "the overlay's own patch for a new field",
    { '/spec/limits/nvidia.com~1gpu': 2 },
    ['prod/limits.yaml +    nvidia.com/gpu: 2'],
  ],
  [
    'a null for a field that the base would bring back',
    { '/spec/limits/cpu': undefined },
    ['prod/limits.yaml -    cpu: 100', 'prod/limits.yaml +    cpu: null'],
  ],
  [
    'a component that patches every pool',
    { '/spec/replicas': 4 },
    [
      'components/slow/kustomization.yaml -      value: 3',
      'components/slow/kustomization.yaml +      value: 4',
    ],
    ['NodePool prod-batch in prod'],
  ],
];
