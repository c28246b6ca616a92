import type { Address } from '#core/address.ts';
import type { Action, Activity } from '#core/api/kinds.ts';
import type { ActionBody, ActionResult } from '#core/api/writes.ts';
import { hide } from '#core/secrets.ts';
import { changesBetween } from '../history/notice.ts';
import { notFound, ProblemError } from '../http/problem.ts';
import { checkSettings, contextOf, readAfresh, type WriteCall } from './context.ts';
import { perform } from './perform.ts';

export async function act(call: WriteCall<Address & { name: string }, ActionBody>): Promise<Response> {
  const context = await contextOf(call);
  const { services, kind, schema, description, discretion } = context;
  const { name, ...address } = call.params;
  const isWanted = (action: Action): boolean => action.name === name;
  const declared = description.actions.find(isWanted);
  // An action's options are its parameters, and may be sent under either name.
  const parameters = { ...call.body.options, ...call.body.parameters };

  return perform<ActionResult>(call, context, {
    action: name,
    address,
    async propose() {
      const current = await readAfresh(context, address.id);
      // Some actions, such as stopping a roll, exist only while the resource offers them.
      const offered = (await kind.activity?.(current))?.actions ?? [];
      const action: Activity['actions'][number] | undefined = offered.find(isWanted) ?? declared;
      const prepareAction = kind.prepareAction?.bind(kind);
      if (!action || !prepareAction) {
        const known = offered.map((each) => each.name).join(', ');
        throw notFound(`This resource has no action "${name}" now.${known && ` It has: ${known}.`}`);
      }
      if (action.denied !== undefined) throw new ProblemError(409, 'provider-conflict', action.denied);
      const settings = checkSettings(context, action.parameters, parameters);
      return {
        current,
        settings,
        issues: [],
        changes: () => [],
        causes: [],
        presumed: action.impact,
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
      // Without a schema, any value could be a secret.
      request: declared
        ? hide(declared.parameters ?? {}, parameters, 'sensitive').document
        : Object.keys(parameters),
      replay: async ({ detail = '' }) => Response.json({ message: detail } satisfies ActionResult),
    },
  });
}
