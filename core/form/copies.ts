import type { PastVersion } from '../api/history.ts';
import type { KindDescription } from '../api/kinds.ts';
import type { Resource } from '../api/resources.ts';
import type { Issue } from '../issue.ts';
import { equal, isObject, type Json, type JsonObject } from '../json.ts';
import { keepHidden } from '../redaction/keep-hidden.ts';
import { getAt, setAt, type Pointer } from '../pointer.ts';
import { rootNode } from '../schema-node.ts';
import type { Schema } from '../schema/types.ts';
import { replaceHidden } from '../redaction/documents.ts';
import { KEPT, withKept } from '../validation/hidden.ts';
import { askForHidden, listedWarning, withLockedKept, type NotedDraft } from './drafts.ts';
import { childField, rootField, type Field } from './field.ts';
import { constantOf } from './variants.ts';

export type CopiedKind = Pick<KindDescription, 'schema' | 'blank' | 'namePath' | 'notCopied'>;

/** The blank's values that the form offers no choice about, such as `apiVersion` and the namespace. */
function fixedValues(field: Field, blank: Json): [Pointer, Json][] {
  const isFixed = field.ui.widget === 'hidden' || equal(constantOf(field.schema), blank);
  if (!isObject(blank)) return isFixed ? [[field.path, blank]] : [];
  return Object.entries(blank).flatMap(([key, value]) => fixedValues(childField(field, key), value));
}

/** A whole document as the draft of a new resource. Only what its new place dictates is changed. */
export function asNew({ schema, blank }: CopiedKind, document: JsonObject): NotedDraft {
  const fixed = fixedValues(rootField(schema), blank);
  return {
    draft: fixed.reduce((draft, [path, value]) => setAt(draft, path, value), document),
    notes: fixed
      .filter(([path, value]) => !equal(getAt(document, path) ?? value, value))
      .map(([path, value]) =>
        listedWarning(
          path,
          `This was ${JSON.stringify(getAt(document, path))}. Here it can only be ${JSON.stringify(value)}.`,
        ),
      ),
  };
}

export function duplicated(
  kind: CopiedKind,
  { document, secrets, name }: Pick<Resource, 'document' | 'secrets' | 'name'>,
): NotedDraft {
  const { namePath, notCopied = [] } = kind;
  const copy = notCopied.reduce((kept, path) => setAt(kept, path, undefined), document);
  const named = getAt(copy, namePath) === undefined ? copy : setAt(copy, namePath, `${name}-copy`);
  const { draft, notes } = asNew(kind, named);
  const hidden = Object.keys(secrets).filter((path) => secrets[path]);
  return { draft, notes: [...notes, ...askForHidden(hidden, draft)] };
}

const NOT_RESTORED = 'Not restored, as history holds no hidden values.';
const askAgain = (path: Pointer): Issue => listedWarning(path, `${NOT_RESTORED} Enter it again.`);

export function restored(kind: CopiedKind, { document, omitted }: PastVersion): NotedDraft {
  const { draft, notes } = asNew(kind, document);
  return { draft, notes: [...notes, ...omitted.map(askAgain)] };
}

/** An earlier version as a draft of the stored one. Hidden values that it had keep their current value; others are removed. */
export function reverted(
  schema: Schema,
  { document, secrets }: Pick<Resource, 'document' | 'secrets'>,
  past: PastVersion,
): NotedDraft {
  const withCurrent = keepHidden(
    schema,
    withKept(schema, document, document, secrets),
    past.document,
    'sensitive',
  );
  const cleared: Issue[] = [];
  const wanted = replaceHidden(rootNode(schema), withCurrent, 'sensitive', (value, path) => {
    const isSecret = value === KEPT;
    if (past.omitted.includes(path) || value === null || getAt(past.document, path) !== undefined)
      return isSecret ? undefined : value;
    cleared.push({ path, severity: 'warning', message: 'Cleared, as that version did not have it.' });
    return isSecret ? null : undefined;
  });
  const notRestored = past.omitted.map((path) =>
    getAt(withCurrent, path) === undefined
      ? askAgain(path)
      : listedWarning(path, `${NOT_RESTORED} The current one stays: enter the earlier one if it differed.`),
  );
  const { draft, notes } = withLockedKept(schema, document, wanted);
  return { draft, notes: [...notes, ...notRestored, ...cleared] };
}
