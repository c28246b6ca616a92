import type { ReactNode } from 'react';
import type { MachineItem, PriceState } from '#core/api/machines.ts';
import { formatCount } from '#core/form/words.ts';
import { CLOUD_TITLES } from '#core/machines/catalog.ts';
import { Hourly } from './Hourly.tsx';

export interface Column {
  title: string;
  isNumber?: boolean;
  cell(item: MachineItem): ReactNode;
  /** Undefined sorts last in both directions. */
  sortKey(item: MachineItem): string | number | undefined;
  /** Rows are compared only within a group: a euro is not a dollar. */
  sortGroup?(item: MachineItem): string;
}

const PRICE_WORDS = { unknown: 'Price unknown', 'not-offered': 'Not offered', 'not-allowed': 'Not allowed' };

const dim = (text: string): ReactNode => <span className="ff-dim">{text}</span>;

function quantity(title: string, valueOf: (item: MachineItem) => number | undefined, unit = ''): Column {
  function cell(item: MachineItem): ReactNode {
    const value = valueOf(item);
    return value === undefined ? (
      dim('Unknown')
    ) : (
      <>
        {formatCount(value)}
        {dim(unit)}
      </>
    );
  }
  return { title, isNumber: true, cell, sortKey: valueOf };
}

function price(title: string, stateOf: (item: MachineItem) => PriceState): Column {
  const priceOf = (item: MachineItem) => [stateOf(item)].find((state) => typeof state === 'object');
  return {
    title,
    isNumber: true,
    cell(item) {
      const state = stateOf(item);
      return typeof state === 'string' ? dim(PRICE_WORDS[state]) : <Hourly price={state} aligned />;
    },
    sortKey: (item) => priceOf(item)?.hourly,
    sortGroup: (item) => priceOf(item)?.currency ?? '',
  };
}

function regionsCell({ regions, unconfirmedRegions: unconfirmed }: MachineItem): ReactNode {
  const brief = (ids: string[]): string =>
    ids.length > 2 || ids.join().length > 22 ? `${ids.length} regions` : ids.join(', ');
  const doubt = unconfirmed.length > 0 ? `Availability unknown in ${unconfirmed.join(', ')}` : '';
  return (
    <span title={[regions.join(', '), doubt].filter(Boolean).join('\n')}>
      {brief(regions)}
      {doubt &&
        dim(
          regions.length > 0 ? ` + ${unconfirmed.length} unconfirmed` : `${brief(unconfirmed)}, unconfirmed`,
        )}
    </span>
  );
}

function gpuCell({ gpus, accelerator }: MachineItem): ReactNode {
  if (!gpus) return accelerator ?? dim('–');
  return accelerator === undefined ? 'Yes' : `${gpus} × ${accelerator}`;
}

export const COLUMNS: Column[] = [
  { title: 'Type', cell: ({ type }) => <span className="ff-mono">{type}</span>, sortKey: ({ type }) => type },
  { title: 'Cloud', cell: ({ cloud }) => CLOUD_TITLES[cloud], sortKey: ({ cloud }) => cloud },
  quantity('vCPU', ({ vcpus }) => vcpus),
  quantity('Memory', ({ memoryGiB }) => memoryGiB, ' GiB'),
  {
    title: 'Architecture',
    cell: ({ architecture }) => architecture ?? dim('Unknown'),
    sortKey: ({ architecture }) => architecture,
  },
  { title: 'GPU', cell: gpuCell, sortKey: ({ gpus }) => gpus || undefined },
  { title: 'Regions', cell: regionsCell, sortKey: ({ regions }) => regions.length },
  price('On-demand /h', ({ onDemand }) => onDemand),
  price('Spot /h', ({ spot }) => spot),
];

const collator = new Intl.Collator('en', { numeric: true });

export function sorted(items: MachineItem[], column: Column, descending: boolean): MachineItem[] {
  const rows = items.map((item) => ({
    item,
    key: column.sortKey(item),
    group: column.sortGroup?.(item) ?? '',
  }));
  rows.sort(({ key: a, group }, { key: b, group: otherGroup }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    if (group !== otherGroup) return collator.compare(group, otherGroup);
    const order =
      typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
    return descending ? -order : order;
  });
  return rows.map(({ item }) => item);
}
