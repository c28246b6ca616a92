import type { Edit } from '../api/changes.ts';
import { applyEdits } from '../form/edits.ts';
import { equal, type JsonObject } from '../json.ts';
import type { Outcome } from '../machines/outcome.ts';
import { allowMachines, forbidMachines } from './machines.ts';
import type { Translation } from './translation.ts';
import { replaceValue, setValue, type KindForm, type Source } from './values.ts';

export interface BulkTarget extends KindForm {
  /** Without its hidden values. */
  document: JsonObject;
  sources?: Source[];
  /** Undefined for a definition that chooses no machines. */
  match(draft: JsonObject): Promise<Outcome | undefined>;
}

/** A draft, with what its reviewer should know, or the reason to skip the resource. */
export type BulkResult = { draft: JsonObject; caveat?: string } | { skipped: string };

async function translate(target: BulkTarget, draft: JsonObject, edit: Edit): Promise<Translation> {
  if (edit.op === 'replace') return replaceValue(target, draft, edit.from, edit.to);
  if (edit.op === 'set') return setValue(target, draft, edit.path, edit.value);
  if (edit.op === 'unset') return setValue(target, draft, edit.path);
  const outcome = await target.match(draft);
  if (!outcome) return { refusal: 'It does not choose machines that the catalogue knows.' };
  return (edit.op === 'allow' ? allowMachines : forbidMachines)(outcome, edit);
}

const sentences = (texts: (string | undefined)[]): string => [...new Set(texts)].filter(Boolean).join(' ');

/** States the edits in one definition's own fields: all of them, or none. */
export async function applyBulkEdits(target: BulkTarget, edits: Edit[]): Promise<BulkResult> {
  let draft = target.document;
  const done = [];
  for (const edit of edits) {
    const translation = await translate(target, draft, edit);
    if ('refusal' in translation) return { skipped: translation.refusal };
    for (const { path, value } of translation.edits)
      draft = applyEdits(target.schema, draft, new Map([[path, value]]));
    done.push({ ...translation, edit, draft });
  }
  if (equal(draft, target.document))
    return { skipped: sentences(done.map(({ note, caveat }) => caveat ?? note)) || 'The edits cancel out.' };

  const caveats = [];
  for (const step of done.filter(({ caveat }) => caveat)) {
    // A later edit may have cleared what stood in this one's way.
    const last = step.draft === draft ? step : await translate(target, draft, step.edit);
    caveats.push('caveat' in last ? last.caveat : undefined);
  }
  return { draft, caveat: sentences(caveats) || undefined };
}
