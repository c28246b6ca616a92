import { useLayoutEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { equal, type Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { useDocumentForm } from '../state/context.ts';
import type { FieldShell } from '../state/useField.ts';
import { TextInput } from './TextInput.tsx';

interface Props extends ComponentProps<typeof TextInput> {
  shell: FieldShell;
  /** Must keep its identity between renders. */
  write: (value: Json | undefined) => string;
  read: (text: string) => Json | undefined;
}

/**
 * An input that keeps its own text, so that a keystroke renders nothing. What was typed ("1." on the way to 1.5)
 * stays until the value changes in another way, such as an undo.
 */
export function DraftInput({ shell, write, read, ...input }: Props): ReactNode {
  const form = useDocumentForm();
  const element = useRef<HTMLInputElement>(null);
  const shown = useRef<{ value: Json | undefined }>(undefined);
  const { path } = shell.field;

  useLayoutEffect(() => {
    function follow(): void {
      const value = getAt(form.state.draft, path);
      if (!element.current || (shown.current && equal(shown.current.value, value))) return;
      shown.current = { value };
      element.current.value = write(value);
    }
    follow();
    return form.subscriberAt(path)(follow);
  }, [form, path, write]);

  function onText(text: string): void {
    shown.current = { value: read(text) };
    if (!equal(shown.current.value, shell.current())) shell.type(shown.current.value);
  }
  return (
    <TextInput {...shell.control} {...input} ref={element} onChange={({ target }) => onText(target.value)} />
  );
}
