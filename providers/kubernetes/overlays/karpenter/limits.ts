import { equal, own, type JsonObject } from '#core/json.ts';
import { quantityAmount } from '#core/quantity.ts';
import type { Rule } from '#core/schema/annotations.ts';
import type { Cluster } from '../../cluster.ts';
import { objectAt } from '../../../kit/read.ts';
import type { WriteEffect } from '../overlay.ts';
import { evicting } from './disruption.ts';
import { nameOf, NODE_POOLS } from './nodes.ts';

/** A limit of 0 is the usual way to pause a pool, so it passes. */
function atLeast(resource: string, smallest: string, message: string): Rule {
  const text = `string(self.${resource})`;
  return {
    rule: `!has(self.${resource}) || !isQuantity(${text}) || sign(quantity(${text})) == 0 || !quantity(${text}).isLessThan(quantity('${smallest}'))`,
    message,
    fieldPath: `.${resource}`,
  };
}

/** Against the smallest machine that any cloud sells. The machine report compares with those that match. */
export const limitRules = [
  atLeast(
    'memory',
    '512Mi',
    'No node fits in so little memory. A number without a unit is bytes: write it like 800Gi.',
  ),
  atLeast('cpu', '1', 'No node fits in less than one CPU.'),
];

/** Karpenter starts no replacement for a pool that is above a limit, so making room lets waiting ones go ahead. */
export async function releasedByLimits(
  document: JsonObject,
  before: JsonObject,
  cluster: Cluster,
): Promise<WriteEffect | undefined> {
  const [was, is] = [objectAt(before, '/spec/limits'), objectAt(document, '/spec/limits')];
  if (equal(was, is)) return undefined;
  const used = objectAt(await cluster.objectNamed(NODE_POOLS, nameOf(before)), '/status/resources');
  const isExceeded = (limits: JsonObject): boolean =>
    Object.entries(limits).some(
      ([resource, limit]) => (quantityAmount(own(used, resource)) ?? 0) > (quantityAmount(limit) ?? Infinity),
    );
  if (!isExceeded(was) || isExceeded(is)) return undefined;
  const note =
    'The pool is above its old limits. Replacements that were waiting for room may go ahead at once.';
  return { ...evicting({ note }), paths: ['/spec/limits'] };
}
