import { useId, type ReactNode } from 'react';
import classes from './Segments.module.css';

interface Props<Value> {
  label: string;
  value: Value;
  /** With an icon, the label is for screen readers and the tooltip. */
  options: { value: Value; label: string; icon?: ReactNode }[];
  onChange: (value: Value) => void;
}

/** A small radio group drawn as one control. */
export function Segments<Value extends string>({ label, value, options, onChange }: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={classes.segments}>
      {options.map((option) => (
        <label key={option.value} title={option.icon ? option.label : undefined}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.icon}
          <span className={option.icon ? 'ff-visually-hidden' : undefined}>{option.label}</span>
        </label>
      ))}
    </div>
  );
}
