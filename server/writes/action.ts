import type { Address } from '#core/address.ts';
import type { ActionBody, ActionResult } from '#core/api/writes.ts';
import { changesBetween } from '../history/notice.ts';
import { notFound, ProblemError } from '../http/problem.ts';
import { checkSettings, contextOf, readAfresh, type WriteCall } from './context.ts';
import { perform } from './perform.ts';

export async function act(call: WriteCall<Address & { name: string }, ActionBody>): Promise<Response> {
  const context = await contextOf(call);
  const { services, kind, schema, description, discretion } = context;
  const { name, ...address } = call.params;
  const declared = description.actions.find((action) => action.name === name);
  const prepareAction = kind.prepareAction?.bind(kind);
  if (!declared || !prepareAction) {
    const known = description.actions.map((action) => action.name).join(', ');
    throw notFound(`This kind has no action "${name}".${known && ` It has: ${known}.`}`);
  }
  // An action's options are its parameters, and may be sent under either name.
  const settings = checkSettings(context, declared.parameters, {
    ...call.body.options,
    ...call.body.parameters,
  });

  return perform<ActionResult>(call, context, {
    action: name,
    address,
    async propose() {
      const current = await readAfresh(context, address.id);
      const offered = (await kind.activity?.(current))?.actions.find((action) => action.name === name);
      if (offered?.denied !== undefined) throw new ProblemError(409, 'provider-conflict', offered.denied);
      return {
        current,
        settings,
        issues: [],
        changes: () => [],
        causes: [],
        presumed: (offered ?? declared).impact,
        prepare: () => prepareAction(current, name, settings.values),
      };
    },
    async conclude({ message }, { proposal: { current } }, journal) {
      // An action may change the document, which must not then look like a change made elsewhere.
      const stored = await readAfresh(context, address.id).catch(() => undefined);
      const [before, after] = [current, stored].map((source) => source && journal.versionOf(source));
      const changes = before && after ? changesBetween(schema, before.document, after.document) : [];
      await journal.succeeded({ detail: message, ...(changes.length > 0 && { changes, before, after }) });
      if (stored) await services.estate.put(address, stored);
      return Response.json({ message: discretion.strike(message) } satisfies ActionResult);
    },
    repeatable: {
      request: settings.visible,
      replay: async ({ detail = '' }) => Response.json({ message: detail } satisfies ActionResult),
    },
  });
}
