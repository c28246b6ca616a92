import { sql, type Expression, type ExpressionBuilder, type SqlBool } from 'kysely';
import type { Address } from '#core/address.ts';
import type { Outcome } from '#core/api/history.ts';
import type { Scope } from '#server/base/access/scopes.ts';
import type { HistoryRow, Tables } from '#server/base/store/tables.ts';
import { firstIdAt, indexable, storable, type Data } from './entry.ts';

export interface Filter extends Partial<Address> {
  /** What the caller may read. None grants nothing. */
  scopes: Scope[];
  /** What to leave out of those. */
  except?: Scope[];
  actor?: string;
  action?: string;
  outcome?: Outcome;
  overwritten?: true;
  q?: string;
  /** ISO times in UTC, both included. */
  since?: string;
  until?: string;
  /** Only entries older than the one with this id. */
  olderThan?: string;
}

export type Condition = (builder: ExpressionBuilder<Tables, 'history'>) => Expression<SqlBool>;
type Column = (name: keyof HistoryRow) => Expression<string>;

const ADDRESS_COLUMNS = ['connection', 'kind', 'parent', 'resource_id'] as const;

/** All but the two versions and the search text. */
export const SUMMARY_COLUMNS = [
  ...ADDRESS_COLUMNS,
  ...(['id', 'at', 'name', 'actor', 'action', 'outcome', 'unsettled', 'idempotency_key', 'data'] as const),
];

export const indexed: Column = (name) => sql.ref(name);
/** The same value, in a form for which neither database uses the column's index. */
export const unindexed: Column = (name) => sql`(${sql.ref(name)} || '')`;

function within(scope: (string | null | undefined)[], column: Column): Condition {
  return (eb) =>
    eb.and(
      ADDRESS_COLUMNS.flatMap((name, level) => {
        const segment = scope[level];
        return typeof segment === 'string' ? [eb(column(name), '=', indexable(segment))] : [];
      }),
    );
}

export const atAddress = ({ connection, kind, parent, id }: Partial<Address>, column = indexed): Condition =>
  within([connection, kind, parent, id], column);

/** The filter's address and scopes. */
export const inFilterScope =
  (filter: Filter, column: Column): Condition =>
  (eb) =>
    eb.and([
      eb.or(filter.scopes.map((scope) => within(scope, column)(eb))),
      ...(filter.except ?? []).map((scope) => eb.not(within(scope, unindexed)(eb))),
      atAddress(filter, column)(eb),
    ]);

/** Narrows to the entries that may have this member. A changed value with such a key passes too. */
export const mayHaveMember = (member: keyof Data | 'hidden'): Expression<SqlBool> =>
  sql`data like ${`%"${member}":%`}`;

function mentions(word: string): Expression<SqlBool> {
  return sql`search like ${`%${word.replace(/[!%_]/g, '!$&')}%`} escape '!'`;
}

/** The least id that can pass the filter. */
export const firstIdOf = ({ since }: Filter): string => firstIdAt(since ? Date.parse(since) : 0);

/** All of the filter but its address, its scopes and `olderThan`. */
export function matching(filter: Filter): Condition {
  const comparisons = [
    ['actor', '=', filter.actor],
    ['action', '=', filter.action],
    ['outcome', '=', filter.outcome],
    ['at', '>=', filter.since],
    ['at', '<=', filter.until],
  ] as const;
  const words = storable(filter.q ?? '')
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean);
  return (eb) =>
    eb.and([
      ...comparisons.flatMap(([name, operator, value]) =>
        value === undefined ? [] : [eb(unindexed(name), operator, storable(value))],
      ),
      ...(filter.overwritten ? [mayHaveMember('overwritten')] : []),
      ...words.map(mentions),
    ]);
}
