import type { Change } from '#core/api/writes.ts';
import { diff } from '#core/diff.ts';
import { assess } from '#core/impact/assess.ts';
import type { DocumentForm, FormState } from './DocumentForm.ts';

const byState = new WeakMap<FormState, Change[]>();

/** How the draft differs from its base, worked out once for all the fields that ask. */
export function changesOf(state: FormState): Change[] {
  const { schema, base, draft } = state;
  const changes =
    byState.get(state) ??
    diff(schema, base, draft).map((difference) =>
      assess(schema, difference, 'sensitive', { before: base, after: draft }),
    );
  byState.set(state, changes);
  return changes;
}

/** Whether closing the form now would lose anything. */
export const hasUnsavedWork = (form: DocumentForm): boolean =>
  form.hasUnreadableText || form.state.dirty.length > 0;
