import { useState, type ReactNode } from 'react';
import type { Json } from '#core/json.ts';
import { DraftInput } from '../parts/DraftInput.tsx';
import { Frame } from '../parts/Frame.tsx';
import { useValuePart } from '../state/context.ts';
import { useFieldShell, type FieldShell } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';

/** Longer text, such as an ARN, gets a whole row. */
const FITS_HALF_A_ROW = 34;

const asText = (value: Json | undefined): string => (typeof value === 'string' ? value : '');

export function PlainText({ state, className }: { state: FieldShell; className?: string }): ReactNode {
  const { field, emptied } = state;
  const empty = useValuePart(field.path, (value) => value === '');
  return (
    <DraftInput
      shell={state}
      write={asText}
      read={(text) => (text === '' ? emptied('') : text)}
      classNames={{ input: className }}
      placeholder={empty && !field.required ? 'Empty text' : field.ui.placeholder}
    />
  );
}

export function TextField({ field, bare }: WidgetProps): ReactNode {
  const state = useFieldShell(field, 'within');
  // Decided once: a field that grew while being typed into would move under the cursor.
  const [wide] = useState(() =>
    [field.ui.placeholder, state.current()].some(
      (text) => typeof text === 'string' && text.length > FITS_HALF_A_ROW,
    ),
  );
  return (
    <Frame state={state} bare={bare} wide={wide || bare}>
      <PlainText state={state} />
    </Frame>
  );
}
