import { createHash } from 'node:crypto';
import type { Place } from '#core/address.ts';
import type { WriteExtras } from '#core/api/writes.ts';
import type { Issue } from '#core/issue.ts';
import { canonical, type Json, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { hide } from '#core/secrets.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator, type Validator } from '#core/validation/validate.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import { forbidden } from '../http/problem.ts';
import type { Call } from '../http/route.ts';
import { Discretion } from './discretion.ts';

export type WriteCall<Params extends Place = Place, Body extends WriteExtras = WriteExtras> = Call<
  Params,
  { dryRun?: 'true' },
  Body
>;

/** What every step of one write has at hand. */
export interface Context extends Pick<WriteCall, 'services' | 'caller' | 'log'> {
  place: Place;
  kind: Kind;
  /** The schema that reads are masked by. The parent's own, in `description`, may be stricter. */
  schema: Schema;
  description: Awaited<ReturnType<Kind['describe']>>;
  /** Why the parent's description could not be read. The write fails with it, once history can record that. */
  failure?: unknown;
  discretion: Discretion;
  /** The secrets lately sent through this connection. */
  typedSecrets: Set<string>;
}

export async function contextOf({ services, caller, log, params, conceal }: WriteCall): Promise<Context> {
  const place = { connection: params.connection, kind: params.kind, parent: params.parent };
  const kind = await services.connections.kind(place);
  const general = await kind.describe();
  const described = await kind.describe(place.parent).then(
    (description) => ({ description }),
    (failure: unknown) => ({ description: general, failure }),
  );
  const discretion = new Discretion(services.connections, conceal);
  const { typedSecrets } = services.connections.get(place.connection);
  return {
    services,
    caller,
    log,
    place,
    kind,
    schema: general.schema,
    ...described,
    discretion,
    typedSecrets,
  };
}

/** Never through the index, whose reads are shared and may have begun before the lock was taken. */
export async function readAfresh({ kind, place, schema, discretion }: Context, id: string): Promise<Stored> {
  const stored = await kind.read(place.parent, id);
  discretion.read(schema, stored.document);
  return stored;
}

export function refuseIfDenied(reason: string | undefined): void {
  if (reason !== undefined) throw forbidden(reason);
}

const validators = new WeakMap<Schema, Validator>();

export function validatorOf(schema: Schema): Validator {
  const validator = validators.get(schema) ?? createValidator(schema, celRules);
  validators.set(schema, validator);
  return validator;
}

/** A write's options or an action's parameters. */
export interface Settings {
  values: JsonObject;
  /** Without their hidden values. */
  visible: JsonObject;
  issues: Issue[];
}

/** A name that the schema does not know is an error: a misspelt option must not be ignored on a delete. */
export function checkSettings(
  { discretion }: Context,
  schema: Schema = {},
  values: JsonObject = {},
): Settings {
  discretion.given(schema, values);
  const issues = createValidator(
    { type: 'object', additionalProperties: false, ...schema },
    celRules,
  )(values);
  return { values, visible: hide(schema, values, 'sensitive').document, issues };
}

/** Their issues go under `/options`, apart from the document's. */
export function checkOptions(
  context: Context,
  schema: Schema | undefined,
  options: JsonObject | undefined,
): Settings {
  const checked = checkSettings(context, schema, options);
  return { ...checked, issues: checked.issues.map((issue) => ({ ...issue, path: `/options${issue.path}` })) };
}

export const hashOf = (value: Json): string =>
  createHash('sha256').update(canonical(value)).digest('base64url');

export function nameIn({ namePath }: Context['description'], document: JsonObject): string {
  const name = getAt(document, namePath);
  return typeof name === 'string' ? name : '';
}
