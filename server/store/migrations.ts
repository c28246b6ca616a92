import { Migrator, type Kysely, type Migration } from 'kysely';
import type { Database } from './tables.ts';

/** Applied in the order of their names. Never change one that has been released: add another. */
const MIGRATIONS: Record<string, Migration> = {
  '001-sign-ins': {
    up: ({ schema }: Kysely<unknown>) =>
      schema
        .createTable('sign_ins')
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('data', 'text', (column) => column.notNull())
        .addColumn('expires_at', 'text', (column) => column.notNull())
        .execute(),
  },
  '002-history': {
    async up({ schema }: Kysely<unknown>) {
      let table = schema
        .createTable('history')
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('unsettled', 'integer', (column) => column.notNull());
      for (const name of [
        'at',
        'connection',
        'kind',
        'parent',
        'resource_id',
        'name',
        'action',
        'outcome',
        'search',
        'data',
      ])
        table = table.addColumn(name, 'text', (column) => column.notNull());
      for (const name of ['actor', 'idempotency_key', 'version_before', 'version_after'])
        table = table.addColumn(name, 'text');
      await table.execute();

      const indexes = {
        resource: ['connection', 'kind', 'parent', 'resource_id', 'id'],
        at: ['at'],
        unsettled: ['unsettled'],
        idempotency_key: ['idempotency_key'],
      };
      for (const [name, columns] of Object.entries(indexes))
        await schema.createIndex(`history_by_${name}`).on('history').columns(columns).execute();
    },
  },
};

/** Replicas may start together: on PostgreSQL, Kysely lets one migrate while the others wait. */
export async function migrate(db: Database): Promise<void> {
  const provider = { getMigrations: async () => MIGRATIONS };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error !== undefined) throw error;
}
