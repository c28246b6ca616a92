import type { Action, Activity } from '#core/api/kinds.ts';
import type { ActionResult } from '#core/api/writes.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import { changesBetween } from '#server/state/history/outside-changes.ts';
import { notFound, GatewayError } from '#server/base/gateway-error.ts';
import { checkSettings, readAfresh, type Context } from './context.ts';
import type { Write } from './perform.ts';
import type { ActionRequest, Results } from './request.ts';

export function actionWrite(
  context: Context,
  request: ActionRequest,
): Write<ActionResult, Results['action']> {
  const { kind, schema, description, redactor } = context;
  const { name, target: address } = request;
  const isWanted = (action: Action): boolean => action.name === name;
  const declared = description.actions.find(isWanted);
  // An action's options are its parameters, and may be sent under either name.
  const parameters = { ...request.options, ...request.parameters };

  return {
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
      if (action.denied !== undefined) throw new GatewayError('provider-conflict', action.denied);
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
      await journal.succeeded(
        { detail: message, ...(changes.length > 0 && { changes, before, after }) },
        stored,
      );
      return { message: redactor.text(message) };
    },
    repeatable: {
      key: request.idempotencyKey,
      // Without a schema, any value could be a secret.
      request: declared ? visibleDocument(declared.parameters ?? {}, parameters) : Object.keys(parameters),
      replay: async ({ detail = '' }) => ({ message: redactor.text(detail) }),
    },
  };
}
