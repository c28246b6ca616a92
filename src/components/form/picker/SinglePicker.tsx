import { Combobox, useCombobox } from '@mantine/core';
import { ChevronsUpDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { optionLabel } from '#core/form/words.ts';
import type { Scalar } from '#core/json.ts';
import type { Option } from '#core/schema/annotations.ts';
import { TextInput } from '../parts/TextInput.tsx';
import type { ControlProps } from '../state/useField.ts';
import { takingEscape } from './escape.ts';
import { OptionList } from './OptionList.tsx';
import { listRows, withForeign } from './rows.ts';

interface Props {
  control: ControlProps;
  labelId: string;
  options: Option[];
  value: Scalar | undefined;
  placeholder: string;
  onPick: (value: Scalar | undefined) => void;
  /** Given where the options are only suggestions: what is typed is then the value, not only a search. */
  onType?: (text: string) => void;
}

export function SinglePicker({
  control,
  labelId,
  options,
  value,
  placeholder,
  onPick,
  onType,
}: Props): ReactNode {
  const [search, setSearch] = useState<string>();
  const [opening] = useState(value);
  const store = useCombobox({ onDropdownClose: () => setSearch(undefined) });
  const selected = value === undefined || value === null ? [] : [value];
  const offered = onType || opening === undefined ? options : withForeign(options, [opening]);
  const listing = store.dropdownOpened ? listRows(offered, search ?? '') : undefined;
  const label = selected
    .map((chosen) => optionLabel(options.find((option) => option.value === chosen) ?? { value: chosen }))
    .join('');

  function onSubmit(index: string): void {
    onPick(listing?.rows[Number(index)]?.values[0]);
    store.closeDropdown();
  }

  /** An option that was spelled out in full is meant, also without Enter. */
  function onBlur(): void {
    const spelled = search?.trim().toLowerCase();
    const [meant, another] = offered.filter((option) =>
      [String(option.value), optionLabel(option)].some((name) => name.toLowerCase() === spelled),
    );
    if (!onType && search === '') onPick(undefined);
    else if (!onType && meant && !another && meant.value !== value) onPick(meant.value);
    store.closeDropdown();
  }

  return (
    <Combobox
      store={store}
      onOptionSubmit={onSubmit}
      withinPortal={false}
      position="bottom-start"
      disabled={control.disabled}
    >
      <Combobox.Target withExpandedAttribute>
        <TextInput
          {...control}
          {...takingEscape(store)}
          data-searching={search !== undefined}
          value={search ?? label}
          placeholder={placeholder}
          rightSection={<ChevronsUpDown size={14} />}
          onClick={({ currentTarget }) => {
            if (!store.dropdownOpened) currentTarget.select();
            store.openDropdown();
          }}
          onChange={({ target }) => {
            setSearch(target.value);
            onType?.(target.value);
            store.openDropdown();
          }}
          onBlur={onBlur}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={onType !== undefined && listing?.rows.length === 0}>
        {listing && (
          <OptionList
            store={store}
            labelId={labelId}
            listing={listing}
            search={search ?? ''}
            selected={selected}
          />
        )}
      </Combobox.Dropdown>
    </Combobox>
  );
}
