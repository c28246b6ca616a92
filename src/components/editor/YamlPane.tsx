import type { Diagnostic } from '@codemirror/lint';
import { Button } from '@mantine/core';
import { useDeferredValue, useEffect, useMemo, useRef, type ReactNode } from 'react';
import { rootField } from '#core/form/field.ts';
import { canKeepYaml } from '#core/form/stored-draft.ts';
import { applyYaml, discardYaml, faultOf, leaveYaml, standingYaml, typeYaml } from '#core/form/typed-yaml.ts';
import { readYaml, writeYaml, type YamlFault } from '#core/form/yaml.ts';
import { equal } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { CodeEditor } from '#src/components/form/code/CodeEditor.tsx';
import { completionFor } from '#src/components/form/code/completion.ts';
import { IssueLine } from '#src/components/form/parts/Messages.tsx';
import { useDocumentForm, useFormPart, useSetting } from '#src/components/form/state/context.ts';
import { useUnreadable } from '#src/components/form/state/useField.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import classes from './Editor.module.css';

/** A dialog that opened between two keystrokes would take the rest of the word. */
const ASK_AFTER_PAUSE_MS = 1200;

interface Props {
  open: boolean;
  /** Whether this editor stores drafts. */
  drafts: boolean;
}

/** The draft as YAML, both ways. It stays mounted while closed, to go on reporting half-typed text. */
export function YamlPane({ open, drafts }: Props): ReactNode {
  const form = useDocumentForm();
  const schema = useSetting((state) => state.schema);
  const draft = useFormPart((state) => (open ? state.draft : state.base));
  const typed = useFormPart((state) => {
    const standing = standingYaml(state);
    return (
      standing && {
        text: standing.text,
        applied: standing.applied,
        focused: standing.focused,
        behind: !equal(standing.document, state.draft),
      }
    );
  });
  // Writing a long document out must not hold up a keystroke in the form.
  const deferred = useDeferredValue(draft);
  const written = useMemo(
    () => writeYaml(redactDocument(schema, deferred, 'secrets').document),
    [schema, deferred],
  );
  const waiting = typed?.applied === false ? typed.text : undefined;
  const fault = useMemo(() => (waiting === undefined ? undefined : faultOf(waiting)), [waiting]);
  const clashing = waiting !== undefined && !fault;

  const [problem, remedy] = fault
    ? [`The YAML cannot be read at line ${fault.line}.`, 'Mend it or discard it.']
    : ['The YAML clashes with the form.', 'Choose which values stay, or discard it.'];
  useUnreadable(
    '',
    waiting === undefined
      ? undefined
      : `${problem} ${open ? remedy : 'What was typed there is not part of this draft.'}`,
    open ? 'error' : 'warning',
  );

  const typing = typed?.focused === true;
  useEffect(() => {
    if (!clashing || !typing) return undefined;
    const timer = setTimeout(() => form.merge(applyYaml), ASK_AFTER_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [form, clashing, typing, waiting]);

  // On a narrow screen it opens above the form, which may be far out of sight.
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (open && pane.current && pane.current.getBoundingClientRect().top < 0) pane.current.scrollIntoView();
  }, [open]);

  const text = typed?.text ?? written;
  const marks = useMarks(schema, text, fault);
  const discard = (
    <Button size="xs" variant="default" onClick={() => form.update(discardYaml)}>
      Discard this text
    </Button>
  );
  const choose = (
    <Button size="xs" variant="light" onClick={() => form.merge(applyYaml)}>
      Choose values
    </Button>
  );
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
        onChange={(next) => form.update((editing) => typeYaml(editing, next))}
        onBlur={() => form.update(leaveYaml)}
      />
      {clashing && (
        <Notice
          tone="warning"
          role="status"
          title="This text clashes with the form"
          actions={
            <>
              {choose}
              {discard}
            </>
          }
        >
          Both changed the same fields. The form keeps its values until you choose.
        </Notice>
      )}
      {typed?.applied && typed.behind && (
        <Notice role="status">
          The form has newer changes, which are kept. They appear here when you leave the text.
        </Notice>
      )}
      {fault ? (
        <Notice tone="danger" role="status" title={`Line ${fault.line}: ${fault.message}`} actions={discard}>
          The form keeps the last version that could be read.
          {!(drafts && canKeepYaml(schema)) && ' This text would not survive a reload.'}
        </Notice>
      ) : (
        !clashing &&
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
  const issues = useSetting((state) => state.issues.filter((issue) => !issue.deferred));
  return useMemo(() => {
    if (fault) return [{ ...fault, severity: 'error' }];
    const reading = issues.length > 0 ? readYaml(text, rootField(schema)) : undefined;
    if (!reading || reading.fault) return [];
    return issues.map(({ path, message, severity }) => ({ ...reading.rangeOf(path), message, severity }));
  }, [schema, text, fault, issues]);
}
