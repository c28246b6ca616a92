import { randomUUID } from 'node:crypto';
import type { JsonObject } from '#core/json.ts';
import { admit } from '#core/validation/kubernetes/admit.ts';
import { apiVersionOf } from '../../client/discovery.ts';
import { hoursAgo } from '../definition.ts';
import { FAULTS, READ_ONLY_NAMESPACE } from '../faults.ts';
import { schemaOf } from '../kinds/index.ts';
import { warmPools } from '../kinds/warm-pool.ts';
import type { State } from '../records.ts';
import { azure } from './azure.ts';
import { clusterApi } from './cluster-api.ts';
import { crossplane } from './crossplane.ts';
import type { SeedObject } from './seed-object.ts';
import { ionos } from './ionos.ts';
import { karpenter } from './karpenter.ts';
import { RUNNING, seedNodes, type Running } from './nodes.ts';

export const NAMESPACES = ['ci', 'clusters', 'default', READ_ONLY_NAMESPACE];

const warmPool = (namespace: string, name: string, spec: JsonObject = {}): SeedObject => ({
  definition: warmPools,
  ageInDays: 23,
  metadata: { name, namespace },
  spec: { machineType: 'c7i.2xlarge', size: 1, ...spec },
});

export const ordinary: SeedObject[] = [
  ...karpenter,
  ...crossplane,
  ...ionos,
  ...clusterApi,
  ...azure,
  warmPool('ci', 'build-runners', {
    size: 4,
    maxSize: 12,
    images: ['node:22', 'postgres:17'],
    agent: { logLevel: 'info' },
  }),
  warmPool(READ_ONLY_NAMESPACE, 'month-end', { machineType: 'r7i.xlarge', size: 2 }),
];

export const faulty = Object.values(FAULTS).map((name) => warmPool('default', name));

export const seed = (): State => stateOf([...ordinary, ...faulty], RUNNING);

export function stateOf(seeds: SeedObject[], running: Running): State {
  const nodes = seedNodes(running);
  const objects = seeds.map(({ definition, ageInDays, metadata, spec, status }, index) => {
    const { type, finalizer } = definition;
    const { document } = admit(schemaOf(definition), {
      apiVersion: apiVersionOf(type),
      kind: type.kind,
      metadata: {
        ...metadata,
        ...(finalizer && { finalizers: [finalizer] }),
        uid: randomUUID(),
        generation: 1,
        resourceVersion: String(index + 1),
        creationTimestamp: hoursAgo(ageInDays * 24),
      },
      spec,
    });
    const reported = status ?? definition.reconcile?.(document, nodes);
    return reported ? { ...document, status: reported } : document;
  });
  return { revision: objects.length, objects, nodes, due: {} };
}
