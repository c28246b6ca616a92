import type { Conflict } from '#core/api/writes.ts';
import { diff } from '#core/diff.ts';
import { assess, verdictsOn } from '#core/impact/assess.ts';
import { own, type JsonObject } from '#core/json.ts';
import { merge } from '#core/merge.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { keepHidden } from '#core/redaction/keep-hidden.ts';
import { isHidden, nodeAt, type Secrecy } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { visibleDocument, visiblePart } from '#core/redaction/documents.ts';
import { withoutSwitchedOffSecrets } from '#core/switched-off.ts';
import { joinPaths } from '#core/validation/wording.ts';
import { secretWrites } from '#server/state/history/secret-writes.ts';
import { hiddenFrom } from '#server/base/access/caller.ts';
import { GatewayError } from '#server/base/gateway-error.ts';
import { createYielder, mapInSlices } from '#server/base/in-slices.ts';
import { storeUnavailable } from '#server/base/store/unavailable.ts';
import { checkOptions, readAfresh, refuseIfDenied, validatorOf, type Context } from './context.ts';
import { withoutNewNulls } from './leaves.ts';
import type { Write } from './perform.ts';
import { readBack } from './read-back.ts';
import type { UpdateRequest, Results } from './request.ts';
import { SecretPlaceholders } from './secret-placeholders.ts';

export function updateWrite(context: Context, request: UpdateRequest): Write<void, Results['update']> {
  const { kind, schema, description, redactor } = context;
  const address = request.target;
  const level = hiddenFrom(context.actor, address);
  redactor.learnTyped(schema, request.draft);
  const settings = checkOptions(context, description.options.update, request.options);

  return {
    action: 'update',
    address,
    async propose() {
      const current = await readAfresh(context, address.id);
      refuseIfDenied(current.denied?.update ?? description.denied.update);
      const yieldIfDue = createYielder();
      const placeholders = new SecretPlaceholders(schema, current, context.typedSecrets, level);
      const theirs = placeholders.document;
      // A proposer has seen no sensitive text, so whatever is there now counts as having been there all along.
      const opening =
        level === 'secrets' && !request.baseIsRedacted
          ? request.base
          : keepHidden(schema, theirs, visibleDocument(schema, request.base), 'sensitive');
      const merged = merge(schema, { base: opening, theirs, mine: request.draft });
      const conflicts = [
        ...(request.overrides ? [] : merged.conflicts),
        ...(await secretConflicts(context, request)),
      ];
      if (conflicts.length > 0) throw clash(schema, conflicts, level);
      await yieldIfDue();

      const { document: intended, issues: unsent } = withoutSwitchedOffSecrets(
        schema,
        withoutNewNulls(schema, merged.document, theirs),
        theirs,
      );
      const differences = diff(schema, theirs, intended);
      const documents = { before: theirs, after: intended };
      const base = placeholders.forValidation(theirs);
      const opened = placeholders.open(intended);
      await yieldIfDue();
      const faults = validatorOf(description.schema)(placeholders.forValidation(intended), { base });
      await yieldIfDue();
      const verdicts = await mapInSlices(differences, (difference) =>
        verdictsOn(schema, difference, documents),
      );
      return {
        current,
        withPlaceholders: theirs,
        intended,
        differsAt: differences.length === 0 ? pathsThatDiffer(schema, request.draft, theirs) : undefined,
        settings,
        issues: [...faults, ...opened.issues, ...unsent],
        changes: (level) =>
          differences.map((difference, at) => assess(schema, difference, level, documents, verdicts[at])),
        causes: verdicts.flat(),
        prepare:
          differences.length > 0
            ? () => kind.prepareUpdate(current, opened.document, settings.values)
            : undefined,
      };
    },
    conclude: (_, planned, journal) => readBack(context, address.id, planned, journal),
  };
}

/** A draft that has nothing to send is not thereby what the provider holds. */
function pathsThatDiffer(schema: Schema, draft: JsonObject, theirs: JsonObject): Pointer[] {
  const mine = withoutNewNulls(schema, keepHidden(schema, theirs, draft, 'sensitive'), theirs);
  return diff(schema, mine, theirs)
    .map(({ path }) => path)
    .filter((path) => !isHidden(nodeAt(schema, path), 'secrets'));
}

/** No merge can see that a secret has changed, so history is asked. */
async function secretConflicts(
  { sources, actor: writer, schema, log }: Context,
  { target, draft, secretVersions }: UpdateRequest,
): Promise<Conflict[]> {
  if (!secretVersions) return [];
  const writes = await secretWrites(sources.history, schema, target).catch((error: unknown) => {
    throw storeUnavailable(log, error);
  });
  return [...writes]
    .filter(([path, { id }]) => getAt(draft, path) !== undefined && own(secretVersions, path) !== id)
    .filter(([, { actor, outcome }]) => actor !== writer.subject || outcome === 'succeeded')
    .map(([path, { actor, at }]) => ({ path, hidden: { actor, at } }));
}

function clash(schema: Schema, conflicts: Conflict[], level: Secrecy): GatewayError {
  const shown = conflicts.map(({ path, hidden, ...sides }) => {
    const [base, theirs, mine] = [sides.base, sides.theirs, sides.mine].map((side) =>
      visiblePart(nodeAt(schema, path), side, level),
    );
    return { path, base, theirs, mine, hidden };
  });
  return new GatewayError(
    'conflict',
    `Someone else has changed the same fields: ${joinPaths(conflicts)}. Nothing was written.`,
    { conflicts: shown },
  );
}
