import { Combobox, type ComboboxStore } from '@mantine/core';
import { Check, Minus, Plus } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { counted, optionLabel } from '#core/form/words.ts';
import { own, type Scalar } from '#core/json.ts';
import type { Option } from '#core/schema/annotations.ts';
import type { OptionNotes } from '../state/DocumentForm.ts';
import type { Listing, Row } from './rows.ts';
import classes from './Picker.module.css';

interface Props {
  store: ComboboxStore;
  labelId: string;
  listing: Listing;
  search: string;
  selected: Scalar[];
  multiple?: boolean;
  notes?: OptionNotes[string];
}

/** The open list of a picker. Each line's value is its index in `listing.rows`. */
export function OptionList({
  store,
  labelId,
  listing: { rows, more, best },
  search,
  selected,
  multiple,
  notes,
}: Props): ReactNode {
  const { selectOption, resetSelectedOption } = store;
  useEffect(() => {
    if (search === '' || best < 0) resetSelectedOption();
    else selectOption(best);
  }, [search, best, selectOption, resetSelectedOption]);

  if (rows.length === 0) return <Combobox.Empty>Nothing matches “{search}”.</Combobox.Empty>;
  return (
    <>
      <Combobox.Options
        labelledBy={labelId}
        aria-multiselectable={multiple}
        className={classes.list}
        tabIndex={-1}
      >
        {rows.map((row, index) => {
          const chosen = row.values.filter((value) => selected.includes(value)).length;
          const all = chosen === row.values.length;
          const Mark = row.kind === 'typed' ? Plus : all ? Check : Minus;
          return (
            <Combobox.Option
              key={`${row.kind} ${row.kind === 'group' ? row.title : String(row.values[0])}`}
              value={String(index)}
              aria-checked={all}
              disabled={row.kind === 'group' && !multiple}
              className={classes.option}
              data-kind={row.kind}
            >
              <span className={classes.mark} data-box={multiple && row.kind !== 'typed'} data-on={chosen > 0}>
                {(chosen > 0 || row.kind === 'typed') && <Mark size={12} strokeWidth={3} />}
              </span>
              <RowText row={row} all={all} multiple={multiple} notes={notes} />
            </Combobox.Option>
          );
        })}
      </Combobox.Options>
      {more > 0 && <p className={classes.more}>{more} more. Type to narrow the list.</p>}
    </>
  );
}

function RowText({
  row,
  all,
  multiple,
  notes,
}: { row: Row; all: boolean } & Pick<Props, 'multiple' | 'notes'>): ReactNode {
  if (row.kind === 'typed') return <span>Add “{row.text}”</span>;
  if (row.kind === 'group') {
    return (
      <>
        <span className="ff-caps">{row.title}</span>
        {multiple && (
          <span className={classes.count}>{all ? 'Clear group' : `Select all ${row.values.length}`}</span>
        )}
      </>
    );
  }
  const note = own(notes, String(row.option.value));
  const description = note?.count === 0 && note.reason ? note.reason : row.option.description;
  return (
    <>
      <span className={classes.text}>
        <OptionName option={row.option} />{' '}
        {description && <span className={classes.description}>{description}</span>}
      </span>
      {note && (
        <span className={classes.count} data-none={note.count === 0}>
          {note.count === 0 ? 'no machines' : counted(note.count, 'type')}
        </span>
      )}
    </>
  );
}

/** An option's label, and its id where the label does not spell it. */
export function OptionName({ option }: { option: Option }): ReactNode {
  const label = optionLabel(option);
  const id = String(option.value);
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');
  return (
    <span>
      {label} {!letters(label).includes(letters(id)) && <span className="ff-id">{id}</span>}
    </span>
  );
}
