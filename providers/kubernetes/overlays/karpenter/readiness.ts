import type { Json } from '#core/json.ts';
import type { Rule } from '#core/schema/annotations.ts';
import { nameOf } from './nodes.ts';

/** What follows a breach of NodePool.RuntimeValidate() in https://github.com/kubernetes-sigs/karpenter. */
export const NOT_READY = 'Karpenter then marks the pool not ready, and starts no nodes for it.';

/** For a `nodeClassRef`. A class of another kind is not among those that were read. */
export function classRules(classes: Json[], place: string): Rule[] {
  const names = JSON.stringify(['', ...classes.map(nameOf)]);
  return [
    {
      rule: `!has(self.name) || !has(self.kind) || self.kind != 'EC2NodeClass' || self.name in ${names}`,
      message: `${place} has no EC2NodeClass of this name. Until one exists, the pool is not ready and starts no nodes.`,
      fieldPath: '.name',
    },
  ];
}
