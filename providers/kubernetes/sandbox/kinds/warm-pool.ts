import { getAt } from '#core/pointer.ts';
import {
  array,
  boolean,
  column,
  condition,
  fixed,
  integer,
  object,
  oneOf,
  rules,
  string,
  type Definition,
} from '../definition.ts';

/** A made-up CRD without an overlay, to show the form that any CRD gets. */
export const warmPools: Definition = {
  type: {
    group: 'capacity.example.com',
    version: 'v1',
    plural: 'warmpools',
    kind: 'WarmPool',
    namespaced: true,
  },
  spec: object(
    {
      machineType: { ...string, description: 'The type of the machines that are kept waiting.', ...fixed },
      size: integer({ description: 'How many machines wait.', minimum: 0, maximum: 50 }),
      maxSize: integer({ description: 'How many may wait during a rush.', minimum: 0 }),
      state: oneOf(['Running', 'Stopped', 'Hibernated'], {
        description: 'How they wait.',
        default: 'Stopped',
      }),
      maxUnavailable: { description: 'A number or a percentage.', 'x-kubernetes-int-or-string': true },
      reuse: { ...boolean, description: 'Machines return to the pool after use.' },
      images: array(string, {
        description: 'Container images to pull ahead of time.',
        'x-kubernetes-list-type': 'set',
      }),
      agent: {
        type: 'object',
        description: "Passed to the machines' agent as it is.",
        'x-kubernetes-preserve-unknown-fields': true,
      },
    },
    {
      required: ['machineType', 'size'],
      ...rules({ 'maxSize must not be below size': '!has(self.maxSize) || self.maxSize >= self.size' }),
    },
  ),
  columns: [column('Type', '/spec/machineType'), column('Waiting', '/status/waiting')],
  reconcile: (pool) => ({
    waiting: getAt(pool, '/spec/size') ?? 0,
    conditions: [condition(pool, 'Ready', 'Filled')],
  }),
};
