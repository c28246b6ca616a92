import { useId, type ReactNode } from 'react';
import classes from './Segments.module.css';

type Props<Value> = {
  value: Value;
  /** With an icon, the label is for screen readers and the tooltip. */
  options: { value: Value; label: string; icon?: ReactNode; disabled?: boolean }[];
  disabled?: boolean;
  onChange: (value: Value) => void;
  describedBy?: string;
} & ({ label: string; labelledBy?: never } | { label?: never; labelledBy: string });

/** One of a few, as native radio buttons. In a form it has a label beside it; in a toolbar it is smaller. */
export function Segments<Value>({
  label,
  labelledBy,
  describedBy,
  value,
  options,
  disabled,
  onChange,
}: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      aria-labelledby={labelledBy}
      aria-describedby={describedBy}
      className={classes.segments}
    >
      {options.map((option) => (
        <label
          key={String(option.value)}
          title={option.icon ? option.label : undefined}
          data-set={option.value !== undefined}
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            disabled={disabled || option.disabled}
            onChange={() => onChange(option.value)}
          />
          {option.icon}
          <span className={option.icon ? 'ff-visually-hidden' : undefined}>{option.label}</span>
        </label>
      ))}
    </div>
  );
}
