import { isObject, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import { parseRequirements, type Requirement as NodeRequirement } from '#core/requirements.ts';
import { currentKey } from './machine-labels.ts';

export const REQUIREMENTS = '/spec/template/spec/requirements';
const LABELS = '/spec/template/metadata/labels';

export type Requirement = NodeRequirement & { path: Pointer };

export const requirementsOf = (pool: JsonObject): Requirement[] =>
  parseRequirements(getAt(pool, REQUIREMENTS)).map(({ index, key, ...rest }) => ({
    ...rest,
    key: currentKey(key),
    path: childPointer(REQUIREMENTS, index),
  }));

/** Karpenter treats each of the template's labels as a requirement too. */
export function labelRequirements(pool: JsonObject): Requirement[] {
  const labels = getAt(pool, LABELS);
  return Object.entries(isObject(labels) ? labels : {}).flatMap(([key, value]) =>
    typeof value === 'string'
      ? [{ path: childPointer(LABELS, key), key: currentKey(key), operator: 'In', values: [value] }]
      : [],
  );
}
