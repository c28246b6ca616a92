import type { ReactNode } from 'react';
import { unitOf } from '#core/form/words.ts';
import type { Json } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { DraftInput } from '../parts/DraftInput.tsx';
import { Frame } from '../parts/Frame.tsx';
import { useValuePart } from '../state/context.ts';
import { useFieldShell, type FieldShell } from '../state/useField.ts';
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

const asText = (value: Json | undefined): string =>
  typeof value === 'number' || typeof value === 'string' ? String(value) : '';

export function NumberField({ field, bare }: WidgetProps): ReactNode {
  const shell = useFieldShell(field, 'within');
  const unit = unitOf(field.schema);
  return (
    <Frame state={shell} bare={bare}>
      <div className={classes.number}>
        <DraftInput
          shell={shell}
          write={asText}
          read={(text) => readNumber(field.schema, text)}
          inputMode={field.schema['x-kubernetes-int-or-string'] ? 'text' : 'decimal'}
          placeholder={field.ui.placeholder}
          rightSection={unit && <span className="ff-id ff-number">{unit}</span>}
          rightSectionWidth={unit && unit.length * 7.2 + 20}
        />
        {field.ui.widget === 'percent' && <Slider shell={shell} />}
      </div>
    </Frame>
  );
}

function Slider({ shell: { field, control, labelId, type } }: { shell: FieldShell }): ReactNode {
  const value = useValuePart(field.path, (current) => (typeof current === 'number' ? current : undefined));
  return (
    <input
      type="range"
      className={classes.slider}
      aria-label="Slider"
      aria-describedby={labelId}
      min={field.schema.minimum ?? 0}
      max={field.schema.maximum ?? 100}
      value={value ?? 0}
      data-unset={value === undefined}
      disabled={control.disabled}
      // A finger moves the slider without focusing it, which would leave the keys with the field before.
      onPointerDown={({ currentTarget }) => currentTarget.focus()}
      onChange={({ target }) => type(target.valueAsNumber)}
    />
  );
}
