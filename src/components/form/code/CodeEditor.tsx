import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Annotation, EditorState, Transaction, type Extension } from '@codemirror/state';
import {
  EditorView,
  keymap,
  lineNumbers,
  placeholder as showPlaceholder,
  type BlockInfo,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import type { Ui } from '#core/schema/annotations.ts';
import { useCspNonce } from '#src/theme/ThemeProvider.tsx';
import classes from './CodeEditor.module.css';

interface Props {
  text: string;
  language: Ui['language'];
  /** ARIA attributes for the editable element. */
  naming: Record<string, string>;
  placeholder?: string;
  disabled?: boolean;
  invalid?: boolean;
  /** It fills its container instead of growing with its text. */
  fill?: boolean;
  diagnostics?: Diagnostic[];
  complete?: CompletionSource;
  onChange: (text: string) => void;
  onBlur?: () => void;
}

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName)], color: 'var(--ff-accent)' },
  { tag: tags.string, color: 'var(--ff-success)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--ff-warning)' },
  { tag: [tags.comment, tags.punctuation, tags.separator], color: 'var(--ff-text-dim)' },
]);

const LANGUAGES: Partial<Record<string, () => Extension>> = { json, yaml };

/** Marks a change that came through `text`, and so is not reported back. */
const fromOutside = Annotation.define<true>();

export function CodeEditor(props: Props): ReactNode {
  const { text, language, disabled = false, invalid, fill, diagnostics } = props;
  const nonce = useCspNonce();
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const report = useEffectEvent((typed: string) => props.onChange(typed));
  const reportBlur = useEffectEvent(() => props.onBlur?.());

  const createState = useEffectEvent(() =>
    EditorState.create({
      doc: text,
      extensions: [
        lineNumbers({ domEventHandlers: { mousedown: goToLine } }),
        history(),
        // Tab is left alone, so that it moves on to the next field.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        indentUnit.of('  '),
        syntaxHighlighting(colours),
        LANGUAGES[language ?? 'text']?.() ?? [],
        props.complete ? autocompletion({ override: [props.complete], icons: false }) : [],
        props.placeholder ? showPlaceholder(props.placeholder) : [],
        lineEndsOf(text),
        nonce === undefined ? [] : EditorView.cspNonce.of(nonce),
        EditorState.readOnly.of(disabled),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ ...props.naming, tabindex: '0' }),
        EditorView.domEventHandlers({ beforeinput: typeOverSelection, blur: () => reportBlur() }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((change) => change.annotation(fromOutside)))
            report(state.sliceDoc());
        }),
      ],
    }),
  );

  useEffect(() => {
    const editor = new EditorView({ state: createState(), parent: host.current ?? undefined });
    view.current = editor;
    return () => editor.destroy();
  }, [language, disabled]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.sliceDoc() === text) return;
    // How lines end is fixed when a state is created.
    if (text.includes('\r') || editor.state.facet(EditorState.lineSeparator))
      return editor.setState(createState());
    editor.dispatch({
      changes: smallestChange(editor.state.sliceDoc(), text),
      annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
    });
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !diagnostics) return;
    const end = editor.state.doc.length;
    const within = diagnostics.map((found) => ({
      ...found,
      from: Math.min(found.from, end),
      to: Math.min(found.to, end),
    }));
    editor.dispatch(setDiagnostics(editor.state, within));
  }, [diagnostics]);

  return <div ref={host} className={classes.editor} data-invalid={invalid} data-fill={fill} />;
}

/** A click on a line's number is meant for that line. */
function goToLine(view: EditorView, { from }: BlockInfo): boolean {
  view.dispatch({ selection: { anchor: from } });
  view.focus();
  return true;
}

/** CodeMirror would turn every line end into a line feed, and so change lines that nobody touched. */
function lineEndsOf(text: string): Extension {
  if (!text.includes('\r')) return [];
  const lineEnd = text.includes('\r\n') && !/(?<!\r)\n/.test(text) ? '\r\n' : '\n';
  return [
    EditorState.lineSeparator.of(lineEnd),
    EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r?\n/g, lineEnd)),
  ];
}

/** Left to itself, Chrome writes a style attribute when it joins lines, which the security policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== 'insertText' || data === null || view.state.readOnly) return false;
  if (view.state.selection.main.empty) {
    // The editor hears of a new selection a moment after the browser has made it.
    const { isCollapsed, anchorNode, anchorOffset, focusNode, focusOffset } = getSelection() ?? {};
    if (isCollapsed || !anchorNode || !focusNode || !view.contentDOM.contains(anchorNode)) return false;
    const [anchor, head] = [view.posAtDOM(anchorNode, anchorOffset), view.posAtDOM(focusNode, focusOffset)];
    view.dispatch({ selection: { anchor, head } });
  }
  view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type' });
  return true;
}

/** Replacing only what differs keeps the cursor and the scroll position. */
function smallestChange(before: string, after: string): { from: number; to: number; insert: string } {
  const shared = Math.min(before.length, after.length);
  let head = 0;
  while (head < shared && before[head] === after[head]) head += 1;
  let tail = 0;
  while (tail < shared - head && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return {
    from: head,
    to: before.length - tail,
    insert: after.slice(head, after.length - tail),
  };
}
