import type { Address } from '#core/address.ts';
import { withImpact } from '#core/impact/assess.ts';
import { versionOf } from '../history/entry.ts';
import { changesBetween } from '../history/notice.ts';
import { readIfThere } from '../history/settle.ts';
import { checkOptions, contextOf, readAfresh, refuseIfDenied, type WriteCall } from './context.ts';
import { perform } from './perform.ts';

export async function remove(call: WriteCall<Address>): Promise<Response> {
  const context = await contextOf(call);
  const { services, kind, schema, description } = context;
  const address = call.params;
  const settings = checkOptions(context, description.options.delete, call.body.options);

  return perform<{ pending: boolean }>(call, context, {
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
      await journal.succeeded({ detail: remaining && 'The provider accepted it, and was still deleting.' });
      if (remaining) await services.estate.put(address, remaining);
      else services.estate.remove(address);
      return new Response(null, { status: remaining ? 202 : 204 });
    },
  });
}
