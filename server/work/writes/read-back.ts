import { setTimeout as sleep } from 'node:timers/promises';
import type { SavedResource } from '#core/api/resources.ts';
import { isWithin } from '#core/pointer.ts';
import { joinPaths } from '#core/validation/wording.ts';
import type { Stored } from '#providers/provider.ts';
import { asGatewayError } from '#server/base/gateway-error.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { resourceFor } from '../reads/present.ts';
import { withHistory } from '../reads/with-history.ts';
import { nameIn, readAfresh, type Context } from './context.ts';
import type { Journal } from './journal.ts';
import type { Planned } from './plan.ts';
import { SecretPlaceholders } from './secret-placeholders.ts';
import { unapplied } from '#core/unapplied.ts';

/** A provider's reads can lag a moment behind its writes. */
const SECOND_LOOK_MS = 300;

type Report = SavedResource['write'];

export async function savedResource(
  { sources, actor, place, schema, redactor }: Context,
  stored: Stored,
  write: Report = { notApplied: [], suggestedActions: [] },
): Promise<Redacted<SavedResource>> {
  const resource = resourceFor(sources, actor, place, schema, stored);
  return {
    ...(await withHistory(sources.history, schema, resource)),
    write: redactCopies(write, redactor.typed),
  };
}

/** Ends a create or an update: reads the resource back, and reports what did not stick. */
export async function readBack(
  context: Context,
  id: string,
  planned: Planned<unknown>,
  journal: Journal,
): Promise<Redacted<SavedResource>> {
  const { place, schema } = context;
  const { intended = {}, withPlaceholders } = planned.proposal;
  const look = async (): Promise<{ stored: Stored; notApplied: Report['notApplied'] }> => {
    const stored = await readAfresh(context, id);
    const actual = new SecretPlaceholders(schema, stored, context.typedSecrets).document;
    return {
      stored,
      notApplied: unapplied(schema, { before: withPlaceholders ?? {}, expected: intended, actual }),
    };
  };

  const first = await look().catch(() => undefined);
  const found =
    first?.notApplied.length === 0
      ? first
      : await sleep(SECOND_LOOK_MS)
          .then(look)
          .catch((error: unknown) => first ?? asGatewayError(error));
  if (found instanceof Error) {
    const message = `The provider accepted the write, but it could not be read back. ${found.message}`;
    const stored = unconfirmed(context, id, planned, context.redactor.text(message));
    await journal.succeeded({ resource: { ...place, id, name: stored.name }, detail: message });
    return savedResource(context, stored, { notApplied: [], ...leftToDo(context, planned, []) });
  }

  const { stored, notApplied } = found;
  const detail = notApplied.length > 0 ? `Not applied: ${joinPaths(notApplied)}.` : undefined;
  await journal.succeeded(
    {
      resource: { ...place, id: stored.id, name: stored.name },
      after: journal.versionOf(stored),
      detail,
    },
    stored,
  );
  return savedResource(context, stored, { notApplied, ...leftToDo(context, planned, notApplied) });
}

/** The saved changes that running nodes lack, for a kind with an action that brings those to them. */
function leftToDo(
  { description }: Context,
  { plan, prepared, proposal }: Planned<unknown>,
  notApplied: Report['notApplied'],
): Omit<Report, 'notApplied'> {
  const suggestedActions = description.actions
    .filter((action) => action.appliesChanges)
    .map(({ name }) => name);
  const exempt = [...(prepared?.needsNoRoll ?? []), ...notApplied.map(({ path }) => path)];
  const awaitingRoll = plan.changes
    .filter(({ path, impact }) => impact === 'new-nodes' && !exempt.some((place) => isWithin(path, place)))
    .map(({ path }) => path);
  const isWaiting = proposal.current && suggestedActions.length > 0 && awaitingRoll.length > 0;
  return isWaiting ? { suggestedActions, awaitingRoll } : { suggestedActions: [] };
}

/** The resource as it should now be, marked as unread. */
function unconfirmed(
  { place, description }: Context,
  id: string,
  { proposal }: Planned<unknown>,
  message: string,
): Stored {
  const document = proposal.intended ?? {};
  return {
    parent: place.parent,
    id,
    name: nameIn(description, document) || id,
    document,
    status: { state: 'unknown', label: 'Not read back', message },
    facts: [],
    notices: [{ severity: 'warning', title: 'Saved, but not read back', message }],
  };
}
