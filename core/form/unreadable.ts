import { equal } from '../json.ts';
import { getAt, isWithin, setAt, type Pointer } from '../pointer.ts';
import { counterpartPointer } from '../validation/hidden.ts';
import { afterResolving, isQuestion, withDraft, type Editing, type Outcome } from './editing.ts';

/** A field drops half-typed text when its value changes. So a merge that would change one of `fields` asks first. */
export function confirmBeforeDroppingText(before: Editing, fields: Pointer[], outcome: Outcome): Outcome {
  if (isQuestion(outcome))
    return {
      ...outcome,
      resolve: (yielded) => confirmBeforeDroppingText(before, fields, outcome.resolve(yielded)),
    };

  const conflicts = [...new Set(fields)]
    .filter((path) => !fields.some((outer) => outer !== path && isWithin(path, outer)))
    .flatMap((field) => {
      const path = counterpartPointer(before.schema, before.draft, field, outcome.draft);
      if (path === undefined) return [];
      const [mine, theirs] = [getAt(before.draft, field), getAt(outcome.draft, path)];
      return equal(mine, theirs) ? [] : [{ path, base: getAt(before.base, field), theirs, mine }];
    });
  const document = conflicts.reduce((kept, { path, mine }) => setAt(kept, path, mine), outcome.draft);
  return afterResolving('unreadable', { document, conflicts }, (resolved) => withDraft(outcome, resolved));
}
