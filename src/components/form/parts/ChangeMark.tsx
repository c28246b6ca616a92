import type { ReactNode } from 'react';
import type { Field } from '#core/form/field.ts';
import { equal } from '#core/json.ts';
import { getAt, isWithin } from '#core/pointer.ts';
import { gravest } from '#core/impact/assess.ts';
import { ImpactBadge } from '#src/components/review/ImpactBadge.tsx';
import { useDocumentForm, useValuePart } from '../state/context.ts';
import { changesOf } from '../state/changes.ts';

/** Whether a field differs from what is stored. Inside a list, where items move, the list answers for it. */
export function useIsChanged({ path, inList }: Field): boolean {
  return useValuePart(
    path,
    (value, { stored }) => !inList && stored !== undefined && !equal(getAt(stored, path), value),
  );
}

/** Labels a changed field with what the change does to running nodes. */
export function ChangeMark({ field }: { field: Field }): ReactNode {
  const form = useDocumentForm();
  const worst = useValuePart(field.path, (value, { stored }) => {
    if (field.inList || !stored || getAt(stored, field.path) === value) return undefined;
    const changes = changesOf(form.state).filter(({ path }) => isWithin(path, field.path));
    const impact = gravest(changes.map((change) => change.impact));
    const change = changes.find((candidate) => candidate.impact === impact);
    return change && { impact: change.impact, likely: change.likely };
  });
  return worst && <ImpactBadge {...worst} />;
}
