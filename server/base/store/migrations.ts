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
  '003-cost-samples': {
    up: ({ schema }: Kysely<unknown>) =>
      schema
        .createTable('cost_samples')
        .addColumn('day', 'text', (column) => column.notNull())
        .addColumn('connection', 'text', (column) => column.notNull())
        .addColumn('sandbox', 'integer', (column) => column.notNull())
        .addColumn('data', 'text', (column) => column.notNull())
        .addPrimaryKeyConstraint('cost_samples_key', ['day', 'connection', 'sandbox'])
        .execute(),
  },
  '004-changes': {
    async up({ schema }: Kysely<unknown>) {
      await schema
        .createTable('changes')
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('state', 'text', (column) => column.notNull())
        .addColumn('idempotency_key', 'text', (column) => column.unique())
        .addColumn('updated_at', 'text', (column) => column.notNull())
        .addColumn('data', 'text', (column) => column.notNull())
        .execute();
      await schema.createIndex('changes_by_state').on('changes').columns(['state', 'id']).execute();
      await schema
        .createTable('change_items')
        .addColumn('change_id', 'text', (column) =>
          column.notNull().references('changes.id').onDelete('cascade'),
        )
        .addColumn('position', 'integer', (column) => column.notNull())
        .addColumn('data', 'text', (column) => column.notNull())
        .addColumn('request', 'text')
        .addColumn('plan', 'text')
        .addColumn('accepted_plan', 'text')
        .addPrimaryKeyConstraint('change_items_key', ['change_id', 'position'])
        .execute();
    },
  },
  '005-notifications': {
    async up({ schema }: Kysely<unknown>) {
      await schema
        .createTable('notifications')
        .addColumn('receiver', 'text', (column) => column.notNull())
        .addColumn('id', 'text', (column) => column.notNull())
        .addColumn('event', 'text', (column) => column.notNull())
        .addColumn('created_at', 'text', (column) => column.notNull())
        .addColumn('due_at', 'text', (column) => column.notNull())
        .addColumn('attempts', 'integer', (column) => column.notNull())
        .addPrimaryKeyConstraint('notifications_key', ['receiver', 'id'])
        .execute();
      await schema
        .createTable('failing_resources')
        .addColumn('connection', 'text', (column) => column.notNull())
        .addColumn('resource', 'text', (column) => column.notNull())
        .addPrimaryKeyConstraint('failing_resources_key', ['connection', 'resource'])
        .execute();
    },
  },
  '006-cost-totals': {
    async up({ schema }: Kysely<unknown>) {
      await schema.alterTable('cost_samples').addColumn('total', 'text').execute();
      // Without it, SQLite goes through all the pages of `data` to reach the column behind.
      const columns = ['day', 'connection', 'sandbox', 'total'];
      await schema.createIndex('cost_totals').on('cost_samples').columns(columns).execute();
    },
  },
};

export const MIGRATION_NAMES = Object.keys(MIGRATIONS);

/** Replicas may start together: on PostgreSQL, Kysely lets one migrate while the others wait. */
export async function migrate(db: Database): Promise<void> {
  const provider = { getMigrations: async () => MIGRATIONS };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error !== undefined) throw error;
}
