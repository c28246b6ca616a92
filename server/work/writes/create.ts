import { addressPath, type Address } from '#core/address.ts';
import { withImpact } from '#core/impact/assess.ts';
import type { Issue } from '#core/issue.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import { withoutSwitchedOffSecrets } from '#core/switched-off.ts';
import { isNamed } from '#server/state/history/findings.ts';
import { changesBetween } from '#server/state/history/outside-changes.ts';
import { restoredAs } from '#server/state/history/restores.ts';
import { storeUnavailable } from '#server/base/store/unavailable.ts';
import { checkOptions, nameIn, readAfresh, refuseIfDenied, validatorOf, type Context } from './context.ts';
import { withoutNewNulls } from './leaves.ts';
import type { Write } from './perform.ts';
import { readBack, savedResource } from './read-back.ts';
import type { CreateRequest, Results } from './request.ts';

/** A name goes into an address before it is validated, and half a surrogate pair cannot be percent-encoded. */
const wellFormed = (text: string): string => Buffer.from(text).toString();

export function createWrite(
  context: Context,
  request: CreateRequest,
): Write<{ id: string }, Results['create']> {
  const { sources, kind, place, schema, description, redactor } = context;
  const { restores } = request;
  const { document: draft, issues: unsent } = withoutSwitchedOffSecrets(
    schema,
    withoutNewNulls(schema, request.draft),
  );
  redactor.learnTyped(schema, request.draft);
  const settings = checkOptions(context, description.options.create, request.options);
  const name = wellFormed(nameIn(description, draft));
  const restored = restores === undefined ? undefined : { ...place, id: wellFormed(restores) };

  return {
    action: 'create',
    address: { ...place, id: name },
    // Two restores of one resource may differ in name, and so in address.
    extraLock: restored && `restore ${addressPath(restored)}`,
    async propose(purpose) {
      refuseIfDenied(description.denied.create);
      // Listed afresh: if the answer is lost, an older resource of the same name must not be taken for the new one.
      const existing =
        purpose === 'plan' ? [] : await kind.list(place.parent).catch(() => sources.estate.list(place));
      return {
        namesakes: existing.filter((stored) => isNamed(stored, name)).map(({ id }) => id),
        restores,
        intended: draft,
        settings,
        issues: [
          ...(restored ? await restoreIssues(context, restored) : []),
          ...validatorOf(description.schema)(draft),
          ...unsent,
        ],
        changes: (level) =>
          changesBetween(schema, undefined, draft, level).map((change) =>
            withImpact(change, change.impact === 'none' ? 'none' : 'new-nodes'),
          ),
        causes: [],
        presumed: 'new-nodes',
        prepare: () => kind.prepareCreate(place.parent, draft, settings.values),
      };
    },
    conclude: ({ id }, planned, journal) => readBack(context, id, planned, journal),
    repeatable: {
      key: request.idempotencyKey,
      request: [visibleDocument(schema, draft), settings.visible],
      replay: async ({ resource }) => savedResource(context, await readAfresh(context, resource.id)),
    },
  };
}

async function restoreIssues({ sources, log }: Context, deleted: Address): Promise<Issue[]> {
  const restore = await restoredAs(sources.history, deleted).catch((error: unknown) => {
    throw storeUnavailable(log, error);
  });
  if (!restore) return [];
  const { actor, outcome, resource } = restore;
  const message =
    outcome === 'succeeded'
      ? `${actor} has restored it already, as "${resource.name}". For a second one, duplicate that.`
      : `${actor} is restoring it as "${resource.name}", and the outcome is not known yet.`;
  return [{ path: '', message, severity: 'error' }];
}
