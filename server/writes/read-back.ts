import { setTimeout as sleep } from 'node:timers/promises';
import type { SavedResource } from '#core/api/resources.ts';
import type { Plan } from '#core/api/writes.ts';
import { joinPaths } from '#core/validation/wording.ts';
import type { Stored } from '#providers/provider.ts';
import { asProblemError } from '../http/problem.ts';
import { strikeUnmistakable } from '../resources/copies.ts';
import { resourceFor } from '../resources/present.ts';
import { nameIn, readAfresh, type Context } from './context.ts';
import type { Journal } from './journal.ts';
import type { Planned } from './plan.ts';
import { Sealed } from './sealed.ts';
import { unapplied } from './unapplied.ts';

/** A provider's reads can lag a moment behind its writes. */
const SECOND_LOOK_MS = 300;

type Report = SavedResource['write'];

export function savedResource(
  { services, caller, place, schema, discretion }: Context,
  stored: Stored,
  write: Report = { notApplied: [], suggestedActions: [] },
): SavedResource {
  return {
    ...resourceFor(services, caller, place, schema, stored),
    write: strikeUnmistakable(write, discretion.typed),
  };
}

/** Ends a create or an update: reads the resource back, and reports what did not stick. */
export async function readBack(
  context: Context,
  id: string,
  planned: Planned<unknown>,
  journal: Journal,
): Promise<SavedResource> {
  const { services, place, schema } = context;
  const {
    proposal: { current, intended = {}, sealed },
    plan,
  } = planned;
  const look = async (): Promise<{ stored: Stored; notApplied: Report['notApplied'] }> => {
    const stored = await readAfresh(context, id);
    const actual = new Sealed(schema, stored, context.typedSecrets).document;
    return { stored, notApplied: unapplied(schema, { before: sealed ?? {}, expected: intended, actual }) };
  };
  const suggestedActions = actionsAfter(context, plan, current);

  const first = await look().catch(() => undefined);
  const found =
    first?.notApplied.length === 0
      ? first
      : await sleep(SECOND_LOOK_MS)
          .then(look)
          .catch((error: unknown) => first ?? asProblemError(error));
  if (found instanceof Error) {
    const message = `The provider accepted the write, but it could not be read back. ${found.message}`;
    const stored = unconfirmed(context, id, planned, context.discretion.strike(message));
    await journal.succeeded({ resource: { ...place, id, name: stored.name }, detail: message });
    return savedResource(context, stored, { notApplied: [], suggestedActions });
  }

  const { stored, notApplied } = found;
  const detail = notApplied.length > 0 ? `Not applied: ${joinPaths(notApplied)}.` : undefined;
  await journal.succeeded({
    resource: { ...place, id: stored.id, name: stored.name },
    after: journal.versionOf(stored),
    detail,
  });
  await services.estate.put(place, stored);
  return savedResource(context, stored, { notApplied, suggestedActions });
}

function actionsAfter(
  { description }: Context,
  { changes, impact }: Plan,
  current: Stored | undefined,
): string[] {
  const leavesNodesBehind =
    current && impact !== 'replaces-nodes' && changes.some((change) => change.impact === 'new-nodes');
  return leavesNodesBehind
    ? description.actions.filter((action) => action.appliesChanges).map(({ name }) => name)
    : [];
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
