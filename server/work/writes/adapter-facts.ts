import type { Address } from '#core/address.ts';
import type { Cause } from '#core/impact/reach.ts';
import type { Prepared } from '#providers/provider.ts';
import { canRead, hiddenFrom } from '#server/base/access/caller.ts';
import { placesUnder } from '#server/state/connections/parents.ts';
import type { Context } from './context.ts';

const UNNAMED = 'This also reaches resources outside your scopes, which are not named.';

/** A parent's notes name its children, and only an editor learns names from outside their scopes. */
function notesFor({ actor, sources }: Context, address: Address, notes: string[]): string[] {
  const mayKnow =
    hiddenFrom(actor, address) === 'secrets' ||
    placesUnder(sources.connections, address).every((place) => canRead(actor, place));
  return mayKnow || notes.length === 0 ? notes : [UNNAMED];
}

/** The causes with what only the adapter knows: the nodes that each spares, and its own notes. */
export function withAdapterFacts(
  context: Context,
  address: Address,
  causes: Cause[],
  prepared: Prepared<unknown> | undefined,
): Cause[] {
  const notes = notesFor(context, address, prepared?.notes ?? []);
  return [
    ...causes.map((cause) => ({ ...cause, spared: cause.step && prepared?.spares?.(cause.step.node.path) })),
    ...notes.map((note): Cause => ({ impact: 'none', effect: { note } })),
  ];
}
