import type { Json, JsonObject } from '#core/json.ts';
import type { ListConstraint } from '#core/machines/query.ts';
import { childPointer, getAt } from '#core/pointer.ts';
import { machineLabel } from './machine-labels.ts';
import { REQUIREMENTS, type Requirement } from './machine-requirements.ts';
import { AUTO_MODE } from './overlays/karpenter/auto-mode.ts';

const ARCHITECTURE = 'kubernetes.io/arch';
export const CAPACITY_TYPE = 'karpenter.sh/capacity-type';

/**
 * The requirements that a pool could add. None constrains anything yet. `classGroup` is the API group of its node
 * class, which is also the domain of that cloud's labels.
 */
export function absentRequirements(
  pool: JsonObject,
  requirements: Requirement[],
  classGroup: string,
): ListConstraint[] {
  const list = getAt(pool, REQUIREMENTS);
  const add = (requirement: Json) =>
    Array.isArray(list)
      ? [{ path: childPointer(REQUIREMENTS, list.length), value: requirement }]
      : [{ path: REQUIREMENTS, value: [requirement] }];

  // The form offers these whether or not the pool has a requirement for them.
  const family = `${classGroup === AUTO_MODE ? AUTO_MODE : 'karpenter.k8s.aws'}/instance-family`;
  const counted = [ARCHITECTURE, CAPACITY_TYPE, family].flatMap((key): ListConstraint[] => {
    const label = machineLabel(key);
    const isNamed = requirements.some(
      (each) => each.key === key && each.operator === 'In' && each.values.length > 0,
    );
    if (!label || isNamed) return [];
    const write =
      key === ARCHITECTURE ? (values: string[]) => add({ key, operator: 'In', values }) : undefined;
    return [{ ...label, values: undefined, countAs: `${REQUIREMENTS}#${key}`, write }];
  });
  // `In` would also shut out reserved capacity, and the families that come later.
  const exclusions = [CAPACITY_TYPE, `${classGroup}/instance-family`].flatMap((key): ListConstraint[] => {
    const label = machineLabel(key);
    const write = (values: string[]) => add({ key, operator: 'NotIn', values });
    return label ? [{ ...label, values: undefined, excludes: true, write }] : [];
  });
  return [...counted, ...exclusions];
}
