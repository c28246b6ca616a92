import { useId, type ReactNode } from 'react';
import classes from './Segmented.module.css';

interface Props<Value> {
  labelledBy: string;
  describedBy?: string;
  segments: { value: Value; label: string }[];
  value: Value;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

/** One of a few, as native radio buttons. */
export function Segmented<Value>({
  labelledBy,
  describedBy,
  segments,
  value,
  disabled,
  onChange,
}: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-labelledby={labelledBy}
      aria-describedby={describedBy}
      className={classes.segments}
    >
      {segments.map((segment) => (
        <label
          key={String(segment.value)}
          className={classes.segment}
          data-unset={segment.value === undefined}
        >
          <input
            type="radio"
            name={name}
            checked={segment.value === value}
            disabled={disabled}
            onChange={() => onChange(segment.value)}
          />
          {segment.label}
        </label>
      ))}
    </div>
  );
}
