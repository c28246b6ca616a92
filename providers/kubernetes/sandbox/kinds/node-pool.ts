import { toNode } from '../../../kit/kubernetes-node.ts';
import { textAt } from '../../../kit/read.ts';
import {
  array,
  column,
  condition,
  conditionColumn,
  integer,
  matching,
  object,
  oneOf,
  rules,
  string,
  stringMap,
  type Definition,
} from '../definition.ts';

const DURATION = '([0-9]+[smh])+';
const durationOrNever = `^(Never|${DURATION})$`;

const requirement = object(
  {
    key: {
      ...string,
      ...rules({
        'Of the karpenter.sh labels, only capacity-type can be required':
          "!self.startsWith('karpenter.sh/') || self == 'karpenter.sh/capacity-type'",
        'The host name cannot be required': "self != 'kubernetes.io/hostname'",
      }),
    },
    operator: oneOf(['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt', 'Gte', 'Lte']),
    values: array(string),
    minValues: integer({ minimum: 1, maximum: 50 }),
  },
  {
    required: ['key', 'operator'],
    ...rules({
      '"Is one of" needs at least one value':
        "self.operator != 'In' || (has(self.values) && size(self.values) > 0)",
      'A comparison needs one whole number, 0 or more':
        "!(self.operator in ['Gt', 'Lt', 'Gte', 'Lte']) || (has(self.values) && size(self.values) == 1 && self.values[0].matches('^[0-9]+$'))",
      'There are fewer values than the minimum variety':
        "self.operator != 'In' || !has(self.minValues) || (has(self.values) && size(self.values) >= self.minValues)",
    }),
  },
);

const taints = array(
  object(
    {
      key: { ...string, minLength: 1 },
      value: string,
      effect: oneOf(['NoSchedule', 'PreferNoSchedule', 'NoExecute']),
    },
    { required: ['key', 'effect'] },
  ),
);

const budget = object(
  {
    nodes: matching('^([0-9]+|([0-9]{1,2}|100)%)$', { default: '10%' }),
    reasons: array(oneOf(['Underutilized', 'Empty', 'Drifted']), { 'x-kubernetes-list-type': 'set' }),
    schedule: string,
    duration: matching('^([0-9]+h|[0-9]+m|[0-9]+h[0-9]+m)(0s)?$'),
  },
  {
    required: ['nodes'],
    ...rules({ 'A schedule and a duration go together': 'has(self.schedule) == has(self.duration)' }),
  },
);

const node = object(
  {
    nodeClassRef: object(
      { group: string, kind: string, name: string },
      {
        required: ['group', 'kind', 'name'],
        ...rules({
          "The class's group and kind cannot change":
            'self.group == oldSelf.group && self.kind == oldSelf.kind',
        }),
      },
    ),
    requirements: array(requirement, { maxItems: 100 }),
    taints,
    startupTaints: taints,
    expireAfter: matching(durationOrNever, { default: '720h' }),
    terminationGracePeriod: matching(`^${DURATION}$`),
  },
  { required: ['nodeClassRef', 'requirements'] },
);

export const nodePools: Definition = {
  type: { group: 'karpenter.sh', version: 'v1', plural: 'nodepools', kind: 'NodePool', namespaced: false },
  spec: object(
    {
      template: object(
        { metadata: object({ labels: stringMap, annotations: stringMap }), spec: node },
        { required: ['spec'] },
      ),
      disruption: object(
        {
          consolidationPolicy: oneOf(['WhenEmpty', 'WhenEmptyOrUnderutilized', 'Balanced'], {
            default: 'WhenEmptyOrUnderutilized',
          }),
          consolidateAfter: matching(durationOrNever, { default: '0s' }),
          budgets: array(budget, { maxItems: 50, default: [{ nodes: '10%' }] }),
        },
        { default: { consolidateAfter: '0s' } },
      ),
      limits: {
        type: 'object',
        additionalProperties: {
          'x-kubernetes-int-or-string': true,
          pattern: '^[0-9]+(\\.[0-9]+)?([KMGTPE]i|[mkMGTPE])?$',
        },
      },
      weight: integer({ minimum: 1, maximum: 100 }),
      replicas: integer({ minimum: 0 }),
    },
    {
      required: ['template'],
      ...rules({
        'A fixed size cannot be added or removed later': 'has(self.replicas) == has(oldSelf.replicas)',
        'A pool of fixed size has no weight': '!(has(self.replicas) && has(self.weight))',
        'A pool of fixed size can limit only its nodes':
          "!has(self.replicas) || !has(self.limits) || self.limits.all(name, name == 'nodes')",
      }),
    },
  ),
  columns: [
    column('NodeClass', '/spec/template/spec/nodeClassRef/name'),
    column('Nodes', '/status/nodes'),
    conditionColumn('Ready', 'Ready'),
    column('Weight', '/spec/weight', 1),
    column('CPU', '/status/resources/cpu', 1),
  ],
  finalizer: 'karpenter.sh/termination',
  reconcile(pool, nodes) {
    const own = nodes
      .map(toNode)
      .filter(({ labels }) => labels['karpenter.sh/nodepool'] === textAt(pool, '/metadata/name'));
    const cpu = own.reduce((total, { vcpus = 0 }) => total + vcpus, 0);
    return {
      conditions: ['ValidationSucceeded', 'NodeClassReady', 'Ready'].map((type) =>
        condition(pool, type, type),
      ),
      nodes: own.length,
      resources: { cpu: String(cpu), nodes: String(own.length) },
    };
  },
};
