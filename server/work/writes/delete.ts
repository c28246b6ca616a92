import { withImpact } from '#core/impact/assess.ts';
import { versionOf } from '#server/base/redaction/resource.ts';
import { changesBetween } from '#server/state/history/outside-changes.ts';
import { readIfThere } from '#server/state/history/settle.ts';
import { checkOptions, readAfresh, refuseIfDenied, type Context } from './context.ts';
import type { Write } from './perform.ts';
import type { DeleteRequest, Results } from './request.ts';

export function deleteWrite(
  context: Context,
  { target: address, options }: DeleteRequest,
): Write<{ pending: boolean }, Results['delete']> {
  const { kind, schema, description } = context;
  const settings = checkOptions(context, description.options.delete, options);

  return {
    action: 'delete',
    address,
    async propose() {
      const current = await readAfresh(context, address.id);
      refuseIfDenied(current.denied?.delete ?? description.denied.delete);
      const { document } = versionOf(schema, current, context.typedSecrets);
      return {
        current,
        settings,
        issues: [],
        changes: (_, impact) =>
          changesBetween(schema, document, undefined).map((change) => withImpact(change, impact)),
        causes: [],
        presumed: 'unknown',
        prepare: () => kind.prepareDelete(current, settings.values),
      };
    },
    async conclude({ pending }, { proposal }, journal) {
      const remaining = pending ? await readIfThere(kind, address).catch(() => proposal.current) : undefined;
      const detail = remaining && 'The provider accepted it, and was still deleting.';
      await journal.succeeded({ detail }, remaining ?? null);
      return { pending: remaining !== undefined };
    },
  };
}
