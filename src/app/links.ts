import { addressPath, type Address, type Place } from '#core/address.ts';
import type { ChangeView } from '#core/api/changes.ts';
import type { ResourceQuery } from '#core/api/resources.ts';
import type { Pointer } from '#core/pointer.ts';
import { queryString } from '#src/api/client.ts';

export type ListFilters = Omit<ResourceQuery, 'limit' | 'cursor'>;
export type DetailTab = 'nodes' | 'history' | 'code';

/** Every address in the app, relative to the router's base. A `version` is `<entry id>/<before|after>`. */
export const links = {
  overview: (show?: 'near-limit' | 'changing' | 'connections'): string => `/${queryString({ show })}`,
  list: (filters: ListFilters = {}): string => `/resources${queryString(filters)}`,
  clusters: (filters: Pick<ListFilters, 'q' | 'label'> = {}): string => `/clusters${queryString(filters)}`,
  cluster: (name: string): string => `/clusters/${encodeURIComponent(name)}`,
  waitingPods: (cluster: string): string => `${links.cluster(cluster)}#waiting`,
  detail: (address: Address, tab?: DetailTab): string =>
    `/resources/${addressPath(address)}${queryString({ tab })}`,
  edit: (
    address: Address,
    { field, ...opening }: { field?: Pointer; version?: string; saving?: string; admit?: string } = {},
  ): string =>
    `/resources/${addressPath(address)}/edit${queryString(opening)}${field ? `#${encodeURI(field)}` : ''}`,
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
  /** `within` is a scope. */
  changes: (filters: { view?: ChangeView; within?: string } = {}): string =>
    `/changes${queryString(filters)}`,
  change: (id: string): string => `/changes/${encodeURIComponent(id)}`,
  costs: (filters: { cluster?: string } = {}): string => `/costs${queryString(filters)}`,
  activity: (filters: { cluster?: string } = {}): string => `/activity${queryString(filters)}`,
};
