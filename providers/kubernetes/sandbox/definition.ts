import type { Json, JsonObject } from '#core/json.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import type { ResourceType } from '../client/discovery.ts';
import { listAt, textAt } from '../../kit/read.ts';

export interface Column {
  name: string;
  priority?: number;
  cell(object: JsonObject): Json | undefined;
}

/** A CRD of the sandbox cluster, with a stand-in for its controller. */
export interface Definition {
  type: ResourceType;
  spec: Schema;
  columns: Column[];
  finalizer?: string;
  /** The status that the controller writes shortly after a change. */
  reconcile?(object: JsonObject, nodes: JsonObject[]): JsonObject;
}

export const column = (name: string, path: Pointer, priority = 0): Column => ({
  name,
  priority,
  cell: (object) => getAt(object, path),
});

export const conditionColumn = (name: string, type: string): Column => ({
  name,
  cell(object) {
    const found = listAt(object, '/status/conditions').find((entry) => textAt(entry, '/type') === type);
    return getAt(found, '/status');
  },
});

export const hoursAgo = (hours: number): string =>
  new Date(Date.now() - hours * 3_600_000).toISOString().replace(/\.\d+Z$/, 'Z');

/** A condition that has held since the object was created. With a `fault`, it is false. */
export function condition(object: JsonObject, type: string, reason: string, fault?: string): JsonObject {
  const lastTransitionTime = textAt(object, '/metadata/creationTimestamp') ?? hoursAgo(0);
  return {
    type,
    status: fault ? 'False' : 'True',
    reason,
    ...(fault && { message: fault }),
    lastTransitionTime,
  };
}

// The schemas hold shapes and rules only. The overlays supply the words.

export const string: Schema = { type: 'string' };
export const number: Schema = { type: 'number' };
export const boolean: Schema = { type: 'boolean' };
export const stringMap: Schema = { type: 'object', additionalProperties: string };

export const integer = (more: Schema = {}): Schema => ({ type: 'integer', ...more });
export const matching = (pattern: string, more: Schema = {}): Schema => ({ ...string, pattern, ...more });
export const oneOf = (values: string[], more: Schema = {}): Schema => ({ ...string, enum: values, ...more });
export const array = (items: Schema, more: Schema = {}): Schema => ({ type: 'array', items, ...more });

export const object = (properties: Record<string, Schema>, more: Schema = {}): Schema => ({
  type: 'object',
  properties,
  ...more,
});

/** CEL rules, as `{message: rule}`. */
export const rules = (byMessage: Record<string, string>): Schema => ({
  'x-kubernetes-validations': Object.entries(byMessage).map(([message, rule]) => ({ message, rule })),
});

export const fixed = rules({ 'It cannot change once it is set': 'self == oldSelf' });
