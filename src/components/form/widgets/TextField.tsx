import { useState, type ReactNode } from 'react';
import { Frame } from '../parts/Frame.tsx';
import { TextInput } from '../parts/TextInput.tsx';
import { useField, type FieldState } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';

/** Longer text, such as an ARN, gets a whole row. */
const FITS_HALF_A_ROW = 34;

export function PlainText({ state, className }: { state: FieldState; className?: string }): ReactNode {
  const { field, value, control, type, emptied } = state;
  return (
    <TextInput
      {...control}
      classNames={{ input: className }}
      value={typeof value === 'string' ? value : ''}
      placeholder={value === '' && !field.required ? 'Empty text' : field.ui.placeholder}
      onChange={({ target }) => type(target.value === '' ? emptied('') : target.value)}
    />
  );
}

export function TextField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  // Decided once: a field that grew while being typed into would move under the cursor.
  const [wide] = useState(() =>
    [field.ui.placeholder, state.value].some(
      (text) => typeof text === 'string' && text.length > FITS_HALF_A_ROW,
    ),
  );
  return (
    <Frame state={state} bare={bare} wide={wide || bare}>
      <PlainText state={state} />
    </Frame>
  );
}
