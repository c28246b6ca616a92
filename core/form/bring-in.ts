import type { Conflict } from '../api/writes.ts';
import { equal, type JsonObject } from '../json.ts';
import { mergeDrafts, type MergedDocument } from '../merge.ts';
import { counterpartPointer } from '../validation/hidden.ts';
import {
  afterResolving,
  onVersion,
  withTheirs,
  type Editing,
  type Outcome,
  type Version,
} from './editing.ts';
import { isSecretConflict, replacedSecrets, withSecretConflicts } from './replaced-secrets.ts';

/**
 * Moves the edits onto a newer version, and every step of Undo and Redo with them. In those steps the colleague's
 * value stands, except where the user has chosen to override that very value. `reported` are the conflicts for which
 * the gateway refused a save: they say who replaced a secret.
 */
export function bringIn(editing: Editing, latest: Version, reported: Conflict[] = []): Outcome {
  const { schema, base } = editing;
  const replaced = replacedSecrets(schema, editing.secretVersions, latest.secretVersions);
  const ontoLatest = (mine: JsonObject): MergedDocument =>
    withSecretConflicts(
      schema,
      latest.base,
      replaced,
      mergeDrafts(schema, { base, theirs: latest.base, mine }),
    );
  // List items can move between undo steps, so a conflict is identified by its path in the other side's version.
  const placeOf = ({ path }: Conflict, document: JsonObject): string =>
    counterpartPointer(schema, document, path, latest.base) ?? path;

  const present = ontoLatest(editing.draft);
  const told = present.conflicts.map((conflict) => {
    const report = reported.find(({ path }) => path === conflict.path);
    return report && isSecretConflict(conflict) ? { ...conflict, hidden: report.hidden } : conflict;
  });
  return afterResolving('colleague', { ...present, conflicts: told }, (draft, kept) =>
    onVersion(editing, latest, draft, (step) => {
      const { document, conflicts } = ontoLatest(step);
      const wasOverridden = (conflict: Conflict): boolean =>
        kept.some(
          (choice) =>
            placeOf(choice, present.document) === placeOf(conflict, document) &&
            equal(choice.theirs, conflict.theirs),
        );
      return withTheirs(
        document,
        conflicts.filter((conflict) => !wasOverridden(conflict)),
      );
    }),
  );
}
