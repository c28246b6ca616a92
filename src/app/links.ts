import { addressPath, type Address, type Place } from '#core/address.ts';
import type { ResourceQuery } from '#core/api/resources.ts';
import type { Pointer } from '#core/pointer.ts';
import { queryString } from '#src/api/client.ts';

export type ListFilters = Omit<ResourceQuery, 'limit' | 'cursor'>;
export type DetailTab = 'nodes' | 'history' | 'code';

/** Every address in the app, relative to the router's base. A `version` is `<entry id>/<before|after>`. */
export const links = {
  overview: (): string => '/',
  list: (filters: ListFilters = {}): string => `/resources${queryString(filters)}`,
  detail: (address: Address, tab?: DetailTab): string =>
    `/resources/${addressPath(address)}${queryString({ tab })}`,
  edit: (address: Address, { field, version }: { field?: Pointer; version?: string } = {}): string =>
    `/resources/${addressPath(address)}/edit${queryString({ version })}${field ? `#${encodeURI(field)}` : ''}`,
  /** Where a kind and a parent are picked. */
  choose: ({ connection, kind }: Partial<Place> = {}): string => `/new${queryString({ connection, kind })}`,
  create: (
    { connection, kind, parent }: Place,
    { from, version }: { from?: Address; version?: string } = {},
  ): string =>
    `/new/${addressPath({ connection, kind, parent })}${queryString({ from: from && addressPath(from), version })}`,
  compare: (left: Address, right?: Address): string =>
    `/compare${queryString({ left: addressPath(left), right: right && addressPath(right) })}`,
  import: (over?: Address): string => `/import${queryString({ over: over && addressPath(over) })}`,
  activity: (): string => '/activity',
};
