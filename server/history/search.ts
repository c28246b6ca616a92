import { sql, type Expression, type ExpressionBuilder, type SqlBool } from 'kysely';
import type { Address } from '#core/address.ts';
import type { HistoryEntry, Outcome } from '#core/api/history.ts';
import type { Scope } from '../auth/scopes.ts';
import type { Database, Tables } from '../store/tables.ts';
import { indexable, storable, summaryOf } from './entry.ts';

export interface Filter extends Partial<Address> {
  /** What the caller may read. None grants nothing. */
  scopes: Scope[];
  actor?: string;
  action?: string;
  outcome?: Outcome;
  q?: string;
  /** ISO times in UTC, both included. */
  since?: string;
  until?: string;
  /** Only entries older than the one with this id. */
  olderThan?: string;
}

type Builder = ExpressionBuilder<Tables, 'history'>;
export type Condition = (builder: Builder) => Expression<SqlBool>;

const ADDRESS_COLUMNS = ['connection', 'kind', 'parent', 'resource_id'] as const;

function within(scope: (string | null | undefined)[]): Condition {
  return (eb) =>
    eb.and(
      ADDRESS_COLUMNS.flatMap((column, level) => {
        const segment = scope[level];
        return typeof segment === 'string' ? [eb(column, '=', indexable(segment))] : [];
      }),
    );
}

export const about = ({ connection, kind, parent, id }: Partial<Address>): Condition =>
  within([connection, kind, parent, id]);

function mentions(word: string): Expression<SqlBool> {
  return sql`search like ${`%${word.replace(/[!%_]/g, '!$&')}%`} escape '!'`;
}

function matching(filter: Filter): Condition {
  const comparisons = [
    ['actor', '=', filter.actor],
    ['action', '=', filter.action],
    ['outcome', '=', filter.outcome],
    ['at', '>=', filter.since],
    ['at', '<=', filter.until],
    ['id', '<', filter.olderThan],
  ] as const;
  const words = storable(filter.q ?? '')
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean);
  return (eb) =>
    eb.and([
      eb.or(filter.scopes.map((scope) => within(scope)(eb))),
      about(filter)(eb),
      ...comparisons.flatMap(([column, operator, value]) =>
        value === undefined ? [] : [eb(column, operator, storable(value))],
      ),
      ...words.map(mentions),
    ]);
}

/** The newest entries of one database that pass the filter. */
export async function search(
  database: Database,
  belongs: Condition,
  filter: Filter,
  limit: number,
): Promise<HistoryEntry[]> {
  const rows = await database
    .selectFrom('history')
    .select([
      ...ADDRESS_COLUMNS,
      'id',
      'at',
      'name',
      'actor',
      'action',
      'outcome',
      'unsettled',
      'idempotency_key',
      'data',
    ])
    .select((eb) => [
      eb('version_before', 'is not', null).as('before'),
      eb('version_after', 'is not', null).as('after'),
    ])
    .where(belongs)
    .where(matching(filter))
    .orderBy('id', 'desc')
    .limit(limit)
    .execute();
  return rows.map(summaryOf);
}
