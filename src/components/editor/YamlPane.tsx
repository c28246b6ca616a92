import type { Diagnostic } from '@codemirror/lint';
import { Button } from '@mantine/core';
import { useDeferredValue, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { rootField } from '#core/form/field.ts';
import { readYaml, writeYaml, type YamlFault } from '#core/form/yaml.ts';
import { equal, isObject, type JsonObject } from '#core/json.ts';
import { keepHidden } from '#core/keep-hidden.ts';
import { merge } from '#core/merge.ts';
import { getAt, setAt, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { hide } from '#core/secrets.ts';
import { withClears } from '#core/form/drafts.ts';
import { CodeEditor } from '#src/components/form/code/CodeEditor.tsx';
import { completionFor } from '#src/components/form/code/completion.ts';
import { IssueLine } from '#src/components/form/parts/Messages.tsx';
import { useDocumentForm, useFormPart, useSetting } from '#src/components/form/state/context.ts';
import { useUnreadable } from '#src/components/form/state/useField.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import classes from './Editor.module.css';

/** Text that the user typed, and the document that it last stood for. */
interface Typed {
  text: string;
  document: JsonObject;
  /** The secrets that it spelled out then. They go with their lines, while those typed into the form stay. */
  secrets: Pointer[];
  fault?: YamlFault;
}

const NOT_A_MAPPING: YamlFault = {
  from: 0,
  to: 0,
  line: 1,
  message: 'A definition is a mapping of keys to values.',
};

const withoutSecrets = (schema: Schema, document: JsonObject): JsonObject =>
  hide(schema, document, 'secrets').document;

/** The draft as YAML, both ways. It stays mounted while closed, so that half-typed text is not lost. */
export function YamlPane({ open }: { open: boolean }): ReactNode {
  const form = useDocumentForm();
  const schema = useSetting((state) => state.schema);
  const draft = useFormPart((state) => (open ? state.draft : state.base));
  const [typed, setTyped] = useState<Typed>();
  // Writing a long document out must not hold up a keystroke in the form.
  const settled = useDeferredValue(draft);
  const written = useMemo(() => writeYaml(withoutSecrets(schema, settled)), [schema, settled]);
  const standing =
    typed && (typed.fault || equal(typed.document, withoutSecrets(schema, draft))) ? typed : undefined;
  const fault = standing?.fault;
  const consequence = open ? 'Mend it or discard it.' : 'What was typed there is not part of this draft.';
  useUnreadable(
    '',
    fault && `The YAML cannot be read at line ${fault.line}. ${consequence}`,
    open ? 'error' : 'warning',
  );

  // On a narrow screen it opens above the form, which may be far out of sight.
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (open && pane.current && pane.current.getBoundingClientRect().top < 0) pane.current.scrollIntoView();
  }, [open]);

  function onChange(text: string): void {
    const reading = readYaml(text, rootField(schema), form.state.base);
    const current = form.state.draft;
    const secrets = standing?.secrets ?? [];
    const before = standing?.document ?? withoutSecrets(schema, current);
    if (reading.fault || !isObject(reading.value))
      return setTyped({ text, document: before, secrets, fault: reading.fault ?? NOT_A_MAPPING });

    // The form may have been edited while the text was unreadable: both sets of edits stay.
    const formMoved = !equal(before, withoutSecrets(schema, current));
    const mine = formMoved
      ? merge(schema, { base: before, theirs: current, mine: withClears(schema, before, reading.value) })
          .document
      : reading.value;
    const { document, hidden } = hide(schema, reading.value, 'secrets');
    const spelled = Object.keys(hidden).filter((path) => getAt(reading.value, path) !== undefined);
    setTyped({ text, document, secrets: spelled });
    const unspelled = secrets.reduce((rest, path) => setAt(rest, path, undefined), current);
    form.replace(keepHidden(schema, unspelled, mine, 'secrets'), 'yaml');
  }

  const text = standing?.text ?? written;
  const marks = useMarks(schema, text, fault);
  return (
    <div ref={pane} className={classes.yaml} hidden={!open}>
      <CodeEditor
        fill
        text={text}
        language="yaml"
        naming={{ 'aria-label': 'YAML' }}
        invalid={fault !== undefined}
        diagnostics={marks}
        complete={completionFor(rootField(schema))}
        onChange={onChange}
      />
      {fault ? (
        <Notice
          tone="danger"
          role="status"
          title={`Line ${fault.line}: ${fault.message}`}
          actions={
            <Button size="xs" variant="default" onClick={() => setTyped(undefined)}>
              Discard this text
            </Button>
          }
        >
          The form keeps the last version that could be read.
        </Notice>
      ) : (
        marks.length > 0 && (
          <ul aria-label="Problems in the YAML">
            {marks.map(({ from, message, severity }) => (
              <li key={`${from} ${message}`}>
                <IssueLine
                  issue={{ path: '', message, severity: severity === 'error' ? 'error' : 'warning' }}
                >
                  Line {text.slice(0, from).split('\n').length}: {message}
                </IssueLine>
              </li>
            ))}
          </ul>
        )
      )}
    </div>
  );
}

/** The form's issues, each at its place in the text. */
function useMarks(schema: Schema, text: string, fault: YamlFault | undefined): Diagnostic[] {
  const issues = useSetting((state) => state.issues.filter(({ deferred }) => !deferred));
  return useMemo(() => {
    if (fault) return [{ ...fault, severity: 'error' }];
    const reading = issues.length > 0 ? readYaml(text, rootField(schema)) : undefined;
    if (!reading || reading.fault) return [];
    return issues.map(({ path, message, severity }) => ({ ...reading.rangeOf(path), message, severity }));
  }, [schema, text, fault, issues]);
}
