import { PiggyBank, Scale, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { optionLabel, optionsOf } from '#core/form/words.ts';
import type { Scalar } from '#core/json.ts';
import type { Option } from '#core/schema/annotations.ts';
import { Frame } from '../parts/Frame.tsx';
import { useField } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';
import classes from './TradeoffField.module.css';

/** Cost against stability, with whatever lies between. Neither end is chosen while the field is unset. */
export function TradeoffField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  const { value, control, labelId, set } = state;
  const scale = optionsOf(field.schema);
  const unset = value === undefined || value === null;
  const foreign: Option[] =
    unset || scale.some((option) => option.value === value)
      ? []
      : [{ value: value as Scalar, description: 'A value that this form does not know.' }];
  const iconAt = (index: number): typeof Scale =>
    index === 0 ? PiggyBank : index === scale.length - 1 ? ShieldCheck : Scale;

  return (
    <Frame state={state} bare={bare} wide grouped>
      <div
        role="radiogroup"
        aria-labelledby={labelId}
        aria-describedby={control['aria-describedby']}
        className={classes.scale}
        data-unset={unset}
      >
        {[...scale, ...foreign].map((option, index) => {
          const Icon = iconAt(index);
          const id = `${control.id}${index}`;
          return (
            <div key={String(option.value)} className={classes.side}>
              <input
                id={id}
                type="radio"
                name={control.id}
                aria-describedby={`${id}about`}
                checked={option.value === value}
                disabled={control.disabled}
                onChange={() => set(option.value)}
              />
              <div className={classes.name}>
                <Icon size={16} />
                <label htmlFor={id}>{optionLabel(option)}</label>
                <span className={classes.dot} />
              </div>
              <p id={`${id}about`}>{option.description}</p>
              <code className="ff-id ff-truncate">{String(option.value)}</code>
            </div>
          );
        })}
      </div>
      {unset && <p className={classes.unset}>Not set</p>}
    </Frame>
  );
}
