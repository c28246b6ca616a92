import type { ReactNode } from 'react';
import { unitOf } from '#core/form/words.ts';
import type { Json } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { Frame } from '../parts/Frame.tsx';
import { TextInput } from '../parts/TextInput.tsx';
import { useField, useTypedText } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';
import classes from './widgets.module.css';

const DECIMAL = /^\s*-?(\d+\.?\d*|\.\d+)\s*$/;
const PLAIN_INTEGER = /^(0|-?[1-9]\d*)$/;

/** Anything that is not plainly a number ("1,5", "1e3", too many digits) stays text: nothing is guessed. */
export function readNumber(schema: Schema, text: string): Json | undefined {
  if (text.trim() === '') return undefined;
  const isNumber = (schema['x-kubernetes-int-or-string'] ? PLAIN_INTEGER : DECIMAL).test(text);
  return isNumber && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) + 0 : text;
}

export function NumberField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  const { value, control, labelId, type } = state;
  const [text, onText] = useTypedText(
    state,
    (current) => (typeof current === 'number' || typeof current === 'string' ? String(current) : ''),
    (typed) => ({ value: readNumber(field.schema, typed) }),
  );
  const unit = unitOf(field.schema);
  return (
    <Frame state={state} bare={bare}>
      <div className={classes.number}>
        <TextInput
          {...control}
          inputMode={field.schema['x-kubernetes-int-or-string'] ? 'text' : 'decimal'}
          value={text}
          placeholder={field.ui.placeholder}
          rightSection={unit && <span className={classes.unit}>{unit}</span>}
          rightSectionWidth={unit && unit.length * 7.2 + 20}
          onChange={({ target }) => onText(target.value)}
        />
        {field.ui.widget === 'percent' && (
          <input
            type="range"
            className={classes.slider}
            aria-label="Slider"
            aria-describedby={labelId}
            min={field.schema.minimum ?? 0}
            max={field.schema.maximum ?? 100}
            value={typeof value === 'number' ? value : 0}
            data-unset={typeof value !== 'number'}
            disabled={control.disabled}
            onChange={({ target }) => type(target.valueAsNumber)}
          />
        )}
      </div>
    </Frame>
  );
}
