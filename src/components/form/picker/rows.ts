import { findOptions } from '#core/form/search.ts';
import type { Scalar } from '#core/json.ts';
import type { Option } from '#core/schema/annotations.ts';

/** One line of a picker's list. Picking a group's line stands for all its `values`. */
export type Row =
  | { kind: 'option'; option: Option; values: Scalar[] }
  | { kind: 'group'; title: string; values: Scalar[] }
  | { kind: 'typed'; text: string; values: Scalar[] };

/** More lines than this are not drawn: searching is quicker than scrolling them. */
const MOST_ROWS = 240;

export interface Listing {
  rows: Row[];
  /** How many matches are not drawn. */
  more: number;
  /** The row that Enter picks after a search. */
  best: number;
}

/** Values that the options do not know are listed too, so that they are seen and kept. */
export function withForeign(options: Option[], values: Scalar[]): Option[] {
  const foreign = values.filter((value) => value !== '' && !options.some((option) => option.value === value));
  return [
    ...[...new Set(foreign)].map((value) => ({ value, description: 'Not in the known list' })),
    ...options,
  ];
}

export function listRows(options: Option[], search: string, freeEntry?: (text: string) => Scalar): Listing {
  const text = search.trim();
  const groups = new Map<string | undefined, Option[]>();
  for (const option of findOptions(options, text))
    groups.set(option.group, [...(groups.get(option.group) ?? []), option]);

  const all = [...groups].flatMap(([title, members]): Row[] => [
    ...(title === undefined
      ? []
      : [{ kind: 'group', title, values: members.map(({ value }) => value) } as const]),
    ...members.map((option): Row => ({ kind: 'option', option, values: [option.value] })),
  ]);
  const rows = all.slice(0, MOST_ROWS);
  const spells = (row: Row, fold: (id: string) => string): boolean =>
    row.kind === 'option' && fold(String(row.option.value)) === fold(text);
  if (freeEntry && text !== '' && !rows.some((row) => spells(row, String)))
    rows.push({ kind: 'typed', text, values: [freeEntry(text)] });

  const exact = rows.findIndex((row) => spells(row, (id) => id.toLowerCase()));
  return {
    rows,
    more: all.slice(MOST_ROWS).filter(({ kind }) => kind === 'option').length,
    best: exact >= 0 ? exact : rows.findIndex(({ kind }) => kind !== 'group'),
  };
}

/** Adds the values, or removes them when all are already there. */
export function toggled(selected: Scalar[], values: Scalar[]): Scalar[] {
  const missing = values.filter((value) => !selected.includes(value));
  return missing.length > 0 ? [...selected, ...missing] : selected.filter((value) => !values.includes(value));
}
