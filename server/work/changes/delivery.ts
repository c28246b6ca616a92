import type { NewChange } from '#core/api/changes.ts';
import { joinPaths } from '#core/validation/wording.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { badRequest } from '#server/base/gateway-error.ts';
import type { WithinChange } from '../writes/context.ts';
import type { ChangeRequest } from '../writes/request.ts';
import type { ItemOutcome } from './outcomes.ts';
import type { ChangeSources } from './sources.ts';

/**
 * Takes one reviewed request to its provider. It holds the request to its `digest`, awaits
 * `change.beforeSend` just before anything leaves the gateway, and rejects with a `GatewayError`.
 */
export async function toProvider(
  { writer, log }: Pick<ChangeSources, 'log' | 'writer'>,
  actor: Caller,
  request: ChangeRequest,
  change: WithinChange,
): Promise<ItemOutcome> {
  const result = await writer.apply(actor, request, log, change);
  if (!('write' in result)) return { status: 'applied' };
  const { notApplied } = result.write;
  const reason =
    notApplied.length > 0
      ? `The provider accepted it, but does not show ${joinPaths(notApplied)}.`
      : undefined;
  return { status: 'applied', id: result.id, reason };
}

/** Refuses what no pull request could carry out, before anything is planned. A dry run needs no host: it gives a patch. */
export function checkDelivery(
  { git }: Pick<ChangeSources, 'git'>,
  { delivery, waves }: Pick<NewChange, 'delivery' | 'waves'>,
  dryRun = false,
): void {
  if (delivery !== 'pull-request') return;
  if (waves) throw badRequest('Pull requests go out together, not in waves. Leave `waves` out.');
  if (git.hosts.all.length === 0 && !dryRun)
    throw badRequest(
      'This gateway cannot open pull requests: its configuration has no `git` host. Leave `delivery` out to write to the provider.',
    );
}
