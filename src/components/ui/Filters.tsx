import { Button, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import classes from './Filters.module.css';

/** `onClear` is given while there is something to clear. */
export function FilterBar({ onClear, children }: { onClear?: () => void; children: ReactNode }): ReactNode {
  return (
    <div role="search" className={classes.bar}>
      {children}
      {onClear && (
        <Button variant="subtle" onClick={onClear}>
          Clear
        </Button>
      )}
    </div>
  );
}

interface FilterProps {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
}

export function SearchFilter(props: FilterProps & { placeholder?: string }): ReactNode {
  const { label, placeholder = label, value = '', onChange } = props;
  // What is typed runs ahead of the URL. It gives way only to a value that did not come from here.
  const [typed, setTyped] = useState(value);
  const [sent, setSent] = useState(value);
  const [seen, setSeen] = useState(value);
  if (value !== seen) {
    setSeen(value);
    setSent(value);
    if (value !== sent) setTyped(value);
  }
  const send = useDebouncedCallback((text: string) => {
    setSent(text);
    onChange(text);
  }, 150);

  return (
    <TextInput
      type="search"
      className={classes.search}
      aria-label={label}
      placeholder={placeholder}
      leftSection={<Search size={14} />}
      value={typed}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        send(currentTarget.value);
      }}
    />
  );
}

export interface FilterOption {
  value: string;
  label: string;
}

export function SelectFilter(props: FilterProps & { any: string; options: FilterOption[] }): ReactNode {
  const { label, value = '', any, options, onChange } = props;
  const labels = new Map([['', any], ...options.map((option) => [option.value, option.label] as const)]);
  // A link may name something that is gone; the filter still shows it, so that it can be cleared.
  if (!labels.has(value)) labels.set(value, value);
  return (
    <NativeSelect
      className={classes.select}
      mod={{ set: value !== '' }}
      aria-label={label}
      data={[...labels].map(([each, text]) => ({ value: each, label: text }))}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

export function DayFilter({ label, value = '', onChange }: FilterProps): ReactNode {
  // The URL follows a moment later, and a date field that is set back meanwhile loses its place.
  const [typed, setTyped] = useState<string>();
  return (
    <TextInput
      type="date"
      className={classes.day}
      aria-label={label}
      leftSection={<span className="ff-caps">{label}</span>}
      leftSectionWidth={label.length * 8 + 18}
      value={typed ?? value}
      onBlur={() => setTyped(undefined)}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(currentTarget.value);
      }}
    />
  );
}
