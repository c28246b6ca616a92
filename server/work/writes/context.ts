import { createHash } from 'node:crypto';
import type { Address, Place } from '#core/address.ts';
import type { Issue } from '#core/issue.ts';
import { canonical, type Json, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { createValidator, type Validator } from '#core/validation/validate.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { Caller } from '#server/base/access/caller.ts';
import type { Config } from '#server/base/config/schema.ts';
import type { Logger } from '#server/base/log.ts';
import type { StoredEntry } from '#server/state/history/entry.ts';
import type { HistorySources } from '#server/state/history/sources.ts';
import { forbidden } from '#server/base/gateway-error.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { Redactor } from '#server/base/redaction/redactor.ts';
import { authorAt, type Author } from '../policies/judge.ts';
import type { PolicySources } from '../policies/match.ts';
import type { CheckedWrite } from '../workloads/check.ts';
import type { PoolSources } from '../workloads/other-pools.ts';

export type WriteSources = HistorySources & PolicySources & PoolSources & { config: Pick<Config, 'auth'> };

/** The stored change that a request is an item of. It travels beside the request, so no request's body can claim it. */
export interface WithinChange {
  /** Absent while the change is not stored yet. */
  id?: string;
  approved: boolean;
  /** Policies judge the author, whoever reviews or applies the change. */
  author: Author;
  /** Its items are judged together, so that two pools cannot each count on the other. */
  alongside?: CheckedWrite['alongside'];
  /** Called with the id of the write's entry in history, just before it is sent. If it rejects, nothing is sent. */
  beforeSend?(entry: string): Promise<void>;
}

/** What a write has before its kind is looked up. */
interface WriteOrigin {
  sources: WriteSources;
  actor: Caller;
  change?: WithinChange;
  log: Logger;
  redactor: Redactor;
  publish(outcome: WriteOutcome): Promise<void>;
}

/** How a write ended, for history, the index and whoever else listens. */
export interface WriteOutcome {
  entry: Redacted<StoredEntry>;
  /** The resource as a read found it afterwards, null when it is gone. Absent when nothing is known to have changed. */
  resource?: Stored | null;
}

/** What every step of one write has at hand. */
export interface Context extends WriteOrigin {
  place: Place;
  kind: Kind;
  /** The schema that reads are redacted by. The parent's own, in `description`, may be stricter. */
  schema: Schema;
  description: Awaited<ReturnType<Kind['describe']>>;
  /** Why the parent's description could not be read. The write fails with it, once history can record that. */
  failure?: unknown;
  /** The secrets lately sent through this connection. */
  typedSecrets: Set<string>;
}

export async function contextOf(
  origin: WriteOrigin,
  { connection, kind: kindId, parent }: Place,
): Promise<Context> {
  const { connections } = origin.sources;
  const place = { connection, kind: kindId, parent };
  const kind = await connections.kind(place);
  const general = await kind.describe();
  const described = await kind.describe(parent).then(
    (description) => ({ description }),
    (failure: unknown) => ({ description: general, failure }),
  );
  const { typedSecrets } = connections.get(connection);
  return { ...origin, place, kind, schema: general.schema, ...described, typedSecrets };
}

export function authorOf({ actor, change }: Context, address: Address): Author {
  return change?.author ?? authorAt(actor, address);
}

/** Never through the index, whose reads are shared and may have begun before the lock was taken. */
export async function readAfresh({ kind, place, schema, redactor }: Context, id: string): Promise<Stored> {
  const stored = await kind.read(place.parent, id);
  redactor.learnStored(schema, stored.document);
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
export function checkSettings({ redactor }: Context, schema: Schema = {}, values: JsonObject = {}): Settings {
  redactor.learnTyped(schema, values);
  const issues = createValidator(
    { type: 'object', additionalProperties: false, ...schema },
    celRules,
  )(values);
  return { values, visible: visibleDocument(schema, values), issues };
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
