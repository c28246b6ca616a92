import { HttpResponse } from 'msw';
import { isError } from '#core/issue.ts';
import { isObject, omit, own, withKey, type Json, type JsonObject } from '#core/json.ts';
import { keysOf } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator } from '#core/validation/validate.ts';
import { setPart } from '../wire.ts';
import { invalid, Refusal, refusal, refuse, type SpotError } from './api.ts';
import type { Vault } from './vault.ts';

/** Spot's update: objects merge, lists and maps are replaced, and a null stays in view. */
function merged(schema: Schema | undefined, item: JsonObject, changes: JsonObject): JsonObject {
  return Object.entries(changes).reduce((result, [key, change]) => {
    const [field, before] = [own(schema?.properties, key), own(item, key)];
    const merges = isObject(change) && isObject(before) && !isObject(field?.additionalProperties);
    return withKey(result, key, merges ? merged(field, before, change) : change);
  }, item);
}

function forbiddenKeys(schema: Schema, sent: JsonObject, path: string, updating: boolean): SpotError[] {
  return Object.entries(sent).flatMap(([key, value]) => {
    const field = own(schema.properties, key);
    if (!field && schema.additionalProperties) return [];
    if (!field || (updating && field['x-immutable']))
      return [invalid(`${path}.${key}`, `"${key}" is not allowed`)];
    return isObject(value) && field.properties ? forbiddenKeys(field, value, `${path}.${key}`, updating) : [];
  });
}

function firstField(value: Json): string[] {
  const [entry] = isObject(value) ? Object.entries(value) : [];
  return entry ? [entry[0], ...firstField(entry[1])] : [];
}

/** The faults that a group's name asks for before a write lands. */
function provoke(name: unknown, wrapper: string, sent: JsonObject): void {
  if (name === 'fault-refused') {
    const path = firstField(Object.keys(sent).length > 1 ? omit(sent, ['name']) : sent);
    throw refusal([
      invalid([wrapper, ...path].join('.'), `"${path.at(-1)}" is not allowed by the account's policy`),
    ]);
  }
  if (name === 'fault-no-permission') throw refuse('', 'An unknown error occurred');
  if (name === 'fault-rate-limited') {
    const body = { response: { status: { code: 429 }, data: 'Too many requests' } };
    throw new Refusal(HttpResponse.json(body, { status: 429, headers: { 'X-RateLimit-Reset': '20' } }));
  }
}

function loseReply(name: unknown): void {
  if (name !== 'fault-lost-reply') return;
  throw new Refusal(HttpResponse.html('<html><title>504 Gateway Time-out</title></html>', { status: 504 }));
}

/** A group or a cluster. */
interface Held {
  item: JsonObject;
}

export interface Writer {
  view(group: Held): JsonObject;
  /** Checks `sent`, then adds it to `groups` as the item of `group`, beside the keys that it already has. */
  create<Sort extends Held>(groups: Sort[], group: Sort, sent: JsonObject): JsonObject;
  update(group: Held, sent: JsonObject): JsonObject;
}

/** Writes of one kind, refused as Spot refuses them: unknown keys, keys fixed at creation, and broken rules. */
export function writerFor(schema: Schema, wrapper: string, vault: Vault): Writer {
  let validate: ReturnType<typeof createValidator> | undefined;
  const view = (group: Held): JsonObject => vault.withdraw(schema, group.item);

  function check(sent: JsonObject, result: JsonObject, updating: boolean): void {
    validate ??= createValidator(schema, celRules);
    const broken = validate(setPart(result))
      .filter(isError)
      .map(({ path, message }) => invalid([wrapper, ...keysOf(path)].join('.'), message));
    const errors = [...forbiddenKeys(schema, sent, wrapper, updating), ...broken];
    if (errors.length > 0) throw refusal(errors);
  }

  return {
    view,
    create(groups, group, sent) {
      provoke(sent.name, wrapper, sent);
      check(sent, sent, false);
      const now = new Date().toISOString();
      group.item = { ...group.item, ...vault.deposit(schema, sent), createdAt: now, updatedAt: now };
      groups.push(group);
      loseReply(sent.name);
      return view(group);
    },
    update(group, sent) {
      const { name } = group.item;
      provoke(name, wrapper, sent);
      check(sent, merged(schema, view(group), sent), true);
      const applied = name === 'fault-ignored' ? {} : vault.deposit(schema, sent);
      group.item = { ...merged(schema, group.item, applied), updatedAt: new Date().toISOString() };
      loseReply(name);
      return view(group);
    },
  };
}
