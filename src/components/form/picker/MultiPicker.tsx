import { CloseButton, Combobox, Pill, PillsInput, useCombobox } from '@mantine/core';
import { ChevronsUpDown } from 'lucide-react';
import { useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Scalar } from '#core/json.ts';
import type { Option } from '#core/schema/annotations.ts';
import type { OptionNotes } from '../state/DocumentForm.ts';
import type { ControlProps } from '../state/useField.ts';
import { takingEscape } from './escape.ts';
import { OptionList, OptionName } from './OptionList.tsx';
import { listRows, toggled, withForeign } from './rows.ts';
import classes from './Picker.module.css';

const MOST_PILLS = 18;

interface Props {
  control: ControlProps;
  labelId: string;
  options: Option[];
  values: Scalar[];
  notes?: OptionNotes[string];
  placeholder?: string;
  /** Given where the options are only suggestions. */
  freeEntry?: (text: string) => Scalar;
  onChange: (values: Scalar[]) => void;
}

/** Several values from a grouped list, found by id or by meaning. */
export function MultiPicker({
  control,
  labelId,
  options,
  values,
  notes,
  placeholder,
  freeEntry,
  onChange,
}: Props): ReactNode {
  const [search, setSearch] = useState('');
  // The search was typed, and nothing has been picked from its matches.
  const [typing, setTyping] = useState(false);
  const unanswered = typing && search !== '';
  const [opening] = useState(values);
  const input = useRef<HTMLInputElement>(null);
  // It does not fold again on blur: whatever is being clicked below would move from under the pointer.
  const [unfolded, setUnfolded] = useState(false);
  const store = useCombobox({ onDropdownOpen: () => setUnfolded(true) });
  const known = useMemo(() => withForeign(options, [...opening, ...values]), [options, opening, values]);
  const listing = store.dropdownOpened ? listRows(known, search, freeEntry) : undefined;
  const pills = values.slice(0, unfolded ? undefined : MOST_PILLS);

  // PillsInput swallows the press and focuses only its own kind of field, which would lose our id and description.
  const focus = (): void => input.current?.focus();

  function onSubmit(index: string): void {
    const row = listing?.rows[Number(index)];
    if (!row) return;
    onChange(toggled(values, row.values));
    setTyping(false);
    // The search stays for picking more of its matches, selected so that typing replaces it.
    if (row.kind === 'typed') setSearch('');
    else input.current?.select();
  }

  function onKeyDown({ key, repeat }: KeyboardEvent): void {
    if (key === 'Escape') setSearch('');
    // A key that is held to erase the search must not run on into the values.
    if (key === 'Backspace' && !repeat && search === '' && values.length > 0) onChange(values.slice(0, -1));
  }

  /** Text that is no search for any option can only be meant as a value, so leaving the field adds it. */
  function onBlur(): void {
    store.closeDropdown();
    // Only the window was left, perhaps to look up the rest.
    if (!document.hasFocus()) return;
    const [first] = unanswered ? listRows(known, search, freeEntry).rows : [];
    if (first?.kind === 'typed') onChange([...new Set([...values, ...first.values])]);
    setSearch('');
  }

  const clear = values.length > 0 && !control.disabled && (
    <CloseButton
      size="sm"
      title="Clear"
      aria-describedby={labelId}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => {
        onChange([]);
        focus();
      }}
    />
  );

  return (
    <Combobox
      store={store}
      onOptionSubmit={onSubmit}
      withinPortal={false}
      position="bottom-start"
      disabled={control.disabled}
    >
      <Combobox.DropdownTarget>
        <PillsInput
          error={control['aria-invalid']}
          disabled={control.disabled}
          rightSection={clear || <ChevronsUpDown size={14} />}
          rightSectionPointerEvents={clear ? 'all' : 'none'}
          onMouseDown={focus}
          onClick={() => {
            if (control.disabled) return;
            focus();
            store.openDropdown();
          }}
        >
          <Pill.Group gap={4}>
            {pills.map((value, index) => (
              <Pill
                key={`${index} ${String(value)}`}
                withRemoveButton={!control.disabled}
                onRemove={() => {
                  onChange(values.toSpliced(index, 1));
                  focus();
                }}
              >
                {/* Without a handler of its own, a tap on the name is drawn to the remove button beside it. */}
                <span role="presentation" onClick={focus}>
                  <OptionName option={known.find((option) => option.value === value) ?? { value }} />
                </span>
              </Pill>
            ))}
            {pills.length < values.length && (
              <span className={classes.description}>and {values.length - pills.length} more</span>
            )}
            <Combobox.EventsTarget withExpandedAttribute>
              <input
                {...control}
                ref={input}
                className={classes.search}
                autoComplete="off"
                spellCheck={false}
                placeholder={values.length === 0 ? (placeholder ?? 'Search or choose…') : undefined}
                {...takingEscape(store)}
                data-searching={unanswered}
                value={search}
                onChange={({ target }) => {
                  setSearch(target.value);
                  setTyping(true);
                  store.openDropdown();
                }}
                // Left to the browser, a press in the text places the caret.
                onMouseDown={(event) => event.stopPropagation()}
                onKeyDown={onKeyDown}
                onBlur={onBlur}
              />
            </Combobox.EventsTarget>
          </Pill.Group>
        </PillsInput>
      </Combobox.DropdownTarget>
      <Combobox.Dropdown>
        {listing && (
          <OptionList
            store={store}
            labelId={labelId}
            listing={listing}
            search={search}
            selected={values}
            notes={notes}
            multiple
          />
        )}
      </Combobox.Dropdown>
    </Combobox>
  );
}
