import { equal, isObject } from '../json.ts';
import { keepHidden } from '../redaction/keep-hidden.ts';
import { mergeDrafts } from '../merge.ts';
import { getAt, setAt } from '../pointer.ts';
import { redactDocument } from '../redaction/documents.ts';
import {
  afterResolving,
  isQuestion,
  withDraft,
  type Editing,
  type Outcome,
  type TypedYaml,
} from './editing.ts';
import { rootField } from './field.ts';
import { replacedSecrets, withSecretConflicts } from './replaced-secrets.ts';
import { readYaml, type YamlFault } from './yaml.ts';

/** The typed text that the pane shows. Without one, it shows the draft. */
export function standingYaml({ yaml, draft }: Pick<Editing, 'yaml' | 'draft'>): TypedYaml | undefined {
  return yaml && (!yaml.applied || yaml.focused || equal(yaml.document, draft)) ? yaml : undefined;
}

/** A keystroke. Text that cannot be read, or that clashes with the form, waits and changes nothing. */
export function typeYaml(editing: Editing, text: string): Editing {
  const { draft, secretVersions } = editing;
  const standing = standingYaml(editing) ?? { document: draft, spelled: [], applied: true };
  const marks = standing.applied && { secretVersions };
  const waiting = { ...editing, yaml: { ...standing, ...marks, text, applied: false, focused: true } };
  const outcome = applyYaml(waiting);
  return isQuestion(outcome) ? waiting : outcome;
}

export const leaveYaml = (editing: Editing): Editing =>
  editing.yaml?.focused ? { ...editing, yaml: { ...editing.yaml, focused: false } } : editing;

export const discardYaml = (editing: Editing): Editing => ({ ...editing, yaml: undefined });

/** Merges what the waiting text changes with what has happened to the draft since the two last agreed. */
export function applyYaml(editing: Editing): Outcome {
  const { schema, base, draft, yaml } = editing;
  if (!yaml || yaml.applied) return editing;
  const reading = readYaml(yaml.text, rootField(schema), base);
  if (reading.fault || !isObject(reading.value)) return editing;

  const { value } = reading;
  const spelled = Object.keys(redactDocument(schema, value, 'secrets').hidden).filter(
    (path) => getAt(value, path) !== undefined,
  );
  const unspelled = yaml.spelled.reduce((rest, path) => setAt(rest, path, undefined), yaml.document);
  const document = keepHidden(schema, unspelled, value, 'secrets');
  const merged = equal(yaml.document, draft)
    ? { document, conflicts: [] }
    : mergeDrafts(schema, { base: yaml.document, theirs: draft, mine: document });
  const replaced = replacedSecrets(schema, yaml.secretVersions, editing.secretVersions);
  const checked = withSecretConflicts(schema, base, replaced, merged);
  // A secret that is in the draft already has been asked about.
  const conflicts = checked.conflicts.filter(
    (conflict) => merged.conflicts.includes(conflict) || !equal(conflict.mine, getAt(draft, conflict.path)),
  );

  return afterResolving('yaml', { document: merged.document, conflicts }, (resolved) => ({
    ...withDraft(editing, resolved, conflicts.length > 0 ? undefined : 'yaml'),
    // After a conflict the text may hold rejected values, so the pane shows the draft again.
    yaml: conflicts.length > 0 ? undefined : { ...yaml, document, spelled, applied: true },
  }));
}

/** Why waiting text cannot be read. Undefined if it can, and so waits for a choice. */
export function faultOf(text: string): YamlFault | undefined {
  const reading = readYaml(text, rootField({}));
  if (reading.fault || isObject(reading.value)) return reading.fault;
  return { from: 0, to: 0, line: 1, message: 'A definition is a mapping of keys to values.' };
}
