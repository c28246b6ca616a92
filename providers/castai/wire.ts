import { equal, isObject, omit, own, withKey, withoutNulls, type Json, type JsonObject } from '#core/json.ts';
import { getAt, setAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { textOf } from '../kit/facts.ts';
import { configurationSchema } from './schema/configuration.ts';
import { templateSchema } from './schema/template.ts';

const CONFIGURATION_READ_ONLY = ['id', 'version', 'default', 'createdAt', 'updatedAt'];
const TEMPLATE_READ_ONLY = ['version', 'configurationName'];

/** CAST AI's ways to leave an enum unset. */
const UNSPECIFIED = /^$|UNSPECIFIED$|^NOT_SET$/i;

/** One spelling for each meaning: unset is absent, and an enum has the schema's case. Free objects stay as they are. */
function plain(schema: Schema | undefined, value: Json): Json | undefined {
  if (value === null) return undefined;
  if (schema?.['x-kubernetes-preserve-unknown-fields']) return value;
  if (Array.isArray(value)) return value.map((item) => plain(schema?.items, item) ?? item);
  if (isObject(value)) return plainObject(schema, value);
  if (typeof value !== 'string' || !schema?.enum) return value;
  if (UNSPECIFIED.test(value)) return undefined;
  return schema.enum.find((known) => textOf(known)?.toLowerCase() === value.toLowerCase()) ?? value;
}

function plainObject(schema: Schema | undefined, object: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) => {
      const kept = plain(own(schema?.properties, key), value);
      return kept === undefined ? [] : [[key, kept]];
    }),
  );
}

/** A configuration as it is edited, and as it is sent. */
export function configurationDocument(wire: JsonObject): JsonObject {
  let document = plainObject(configurationSchema, omit(wire, CONFIGURATION_READ_ONLY));
  // Whichever of these two is not in use reads back as its zero.
  if (getAt(document, '/gke/maxPodsPerNode') === 0)
    document = setAt(document, '/gke/maxPodsPerNode', undefined);
  if (getAt(document, '/gke/maxPodsPerNodeFormula') === '') {
    document = setAt(document, '/gke/maxPodsPerNodeFormula', undefined);
  }
  return isObject(document.eks) ? withKey(document, 'eks', withTargetGroupFolded(document.eks)) : document;
}

function withTargetGroupFolded({ targetGroup, ...eks }: JsonObject): JsonObject {
  const groups = Array.isArray(eks.targetGroups) ? eks.targetGroups : [];
  if (!isObject(targetGroup) || !targetGroup.arn || groups.some((group) => equal(group, targetGroup)))
    return eks;
  return { ...eks, targetGroups: [...groups, targetGroup] };
}

/** Likewise for a template. CAST AI ignores `customLabels` if the old `customLabel` is sent too. */
export function templateDocument(wire: JsonObject): JsonObject {
  const { customLabel, ...document } = plainObject(templateSchema, omit(wire, TEMPLATE_READ_ONLY));
  const key = textOf(getAt(customLabel, '/key'));
  const labels = isObject(document.customLabels) ? document.customLabels : {};
  if (key === undefined || Object.hasOwn(labels, key)) return document;
  return { ...document, customLabels: withKey(labels, key, getAt(customLabel, '/value') ?? '') };
}

/**
 * A template's update replaces `constraints` whole, but may keep other fields that it leaves out. So what was
 * cleared is sent as its empty value.
 */
export function withClearings(before: JsonObject, after: JsonObject): JsonObject {
  const constraints = after.constraints ?? (before.constraints && {});
  const rest = cleared(templateSchema, omit(before, ['constraints']), after);
  return withKey(rest, 'constraints', constraints);
}

function cleared(schema: Schema | undefined, before: JsonObject, after: JsonObject): JsonObject {
  return Object.entries(before).reduce((body, [key, was]) => {
    const field = own(schema?.properties, key);
    const now = own(after, key);
    if (field?.properties && isObject(was))
      return withKey(body, key, cleared(field, was, isObject(now) ? now : {}));
    return now === undefined ? withKey(body, key, emptyLike(was, field)) : body;
  }, after);
}

function emptyLike(was: Json, field: Schema | undefined): Json | undefined {
  if (typeof was === 'boolean') return false;
  if (typeof was === 'object') return Array.isArray(was) ? [] : {};
  if (typeof was === 'string' && !field?.enum) return '';
  // A number or an enum has no empty value; CAST AI's own default is the nearest.
  return field?.default;
}

export const POLICY_STATUSES = ['/nodeDownscaler/evictor/status', '/unschedulablePods/podPinner/status'];

/** The default template's version and deprecated mirrors. They change with it, so they would read as edits. */
const PASSED_THROUGH = [
  '/defaultNodeTemplateVersion',
  '/spotInstances',
  ...['nodeConstraints', 'customInstancesEnabled', 'headroom', 'headroomSpot'].map(
    (key) => `/unschedulablePods/${key}`,
  ),
];

export const withoutPaths = (object: JsonObject, paths: Pointer[]): JsonObject =>
  paths.reduce(
    (rest, path) => (getAt(rest, path) === undefined ? rest : setAt(rest, path, undefined)),
    object,
  );

export const policiesDocument = (wire: JsonObject): JsonObject =>
  withoutNulls(withoutPaths(wire, [...POLICY_STATUSES, ...PASSED_THROUGH]));
