import type { ReactNode } from 'react';
import { childField } from '#core/form/field.ts';
import { optionsOf } from '#core/form/words.ts';
import { own, type Scalar } from '#core/json.ts';
import { typeOf } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { Frame } from '../parts/Frame.tsx';
import { MultiPicker } from '../picker/MultiPicker.tsx';
import { SinglePicker } from '../picker/SinglePicker.tsx';
import { useSetting } from '../state/context.ts';
import { useField } from '../state/useField.ts';
import { asList } from './ListField.tsx';
import { readNumber } from './NumberField.tsx';
import type { WidgetProps } from './widget.tsx';

/** How typed text becomes a value where the options are only suggestions; undefined where they are all there is. */
function freeEntry(schema: Schema): ((text: string) => Scalar) | undefined {
  if (schema.enum) return undefined;
  const numeric = typeOf(schema) === 'integer' || typeOf(schema) === 'number';
  return (text) => (numeric ? ((readNumber(schema, text) ?? text) as Scalar) : text);
}

export function SelectField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  const read = freeEntry(field.schema);
  return (
    <Frame state={state} bare={bare}>
      <SinglePicker
        control={state.control}
        labelId={state.labelId}
        options={optionsOf(field.schema)}
        value={state.value as Scalar | undefined}
        placeholder={field.ui.placeholder ?? (field.required ? 'Choose…' : 'Not set')}
        onPick={state.set}
        onType={read && ((text) => state.type(text === '' ? state.emptied('') : read(text)))}
      />
    </Frame>
  );
}

export function MultiSelectField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  const item = childField(field, '0').schema;
  const notes = useSetting(({ optionNotes }) => own(optionNotes, field.path));
  return (
    <Frame state={state} bare={bare} wide ownActions={asList(state.value).length > 0}>
      <MultiPicker
        control={state.control}
        labelId={state.labelId}
        options={optionsOf(item)}
        notes={notes}
        values={asList(state.value) as Scalar[]}
        placeholder={field.ui.placeholder}
        freeEntry={freeEntry(item)}
        onChange={(values) => state.set(values.length === 0 ? state.emptied([]) : values)}
      />
    </Frame>
  );
}
