import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ChangeState } from '#core/api/changes.ts';
import type { Plan } from '#core/api/writes.ts';
import { GatewayError, notFound } from '#server/base/gateway-error.ts';
import type { Logger } from '#server/base/log.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { Store } from '#server/base/store/store.ts';
import type { Database, Tables } from '#server/base/store/tables.ts';
import { storeUnavailable } from '#server/base/store/unavailable.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { storable } from '#server/state/history/entry.ts';
import { hasEnded, now, type ChangeRecord, type ChangeHead, type Item } from './record.ts';

/** SQLite works on the gateway's one thread, so a large change is written in parts. */
const ROWS_AT_ONCE = 50;

/** The large parts of an item, which a poll does not load. Plans are stored as a viewer sees them. */
export interface Contents {
  /** As `encryption.ts` packs it. */
  request?: string;
  plan?: Redacted<Plan>;
}

export interface StoredPlans {
  plan?: Redacted<Plan>;
  acceptedPlan?: Redacted<Plan>;
}

interface Update {
  /** The items to load. Without it, all. */
  positions?: number[];
  /** New plans by position. `edit` may take out those that it does not want stored. */
  plans?: Map<number, Redacted<Plan>>;
}

export const noSuchChange = (): GatewayError =>
  notFound('There is no such change, or your access does not cover all of it.');

const parse = <Value>(text: string): Value => JSON.parse(text) as Value;

/** Changes and their items, in two databases: those of sandboxes alone never mix with real ones. */
export class ChangeStore {
  readonly #store: Store;
  readonly #connections: Connections;
  readonly #log: Logger;

  constructor(store: Store, connections: Connections, log: Logger) {
    this.#store = store;
    this.#connections = connections;
    this.#log = log;
  }

  insert({ head, items }: ChangeRecord, contents: Contents[]): Promise<void> {
    return this.#transaction(head, async (database) => {
      await database.insertInto('changes').values(headRow(head)).execute();
      await inParts(items, (part) => {
        const rows = part.map((item) => {
          const { request, plan } = contents[item.position] ?? {};
          return { ...itemRow(head, item), request, plan: plan && JSON.stringify(plan) };
        });
        return database.insertInto('change_items').values(rows).execute();
      });
    });
  }

  async head(id: string): Promise<ChangeHead | undefined> {
    const [head] = await this.heads({ id, limit: 1 });
    return head;
  }

  /** Newest first. */
  async heads(filter: {
    id?: string;
    key?: string;
    states?: ChangeState[];
    olderThan?: string;
    limit: number;
  }): Promise<ChangeHead[]> {
    const { id, key, states, olderThan, limit } = filter;
    const found = await Promise.all(
      this.#databases().map((database) => {
        let query = database.selectFrom('changes').select('data').orderBy('id', 'desc').limit(limit);
        if (id !== undefined) query = query.where('id', '=', storable(id));
        if (key !== undefined) query = query.where('idempotency_key', '=', key);
        if (states) query = query.where('state', 'in', states);
        if (olderThan !== undefined) query = query.where('id', '<', storable(olderThan));
        return this.#available(query.execute());
      }),
    );
    return found
      .flat()
      .map(({ data }) => parse<ChangeHead>(data))
      .toSorted((a, b) => (a.id < b.id ? 1 : -1))
      .slice(0, limit);
  }

  /** What was approved for a sandbox must not reach the real thing that has since taken its id. */
  isInForce({ sandbox, connections }: ChangeHead): boolean {
    return (
      !sandbox || connections.every((id) => this.#connections.has(id) && this.#connections.get(id).sandbox)
    );
  }

  async withItems(head: ChangeHead): Promise<ChangeRecord> {
    return { head, items: await this.#available(itemsIn(this.#databaseOf(head), head)) };
  }

  async request(head: ChangeHead, { position }: Item): Promise<string | undefined> {
    const query = this.#databaseOf(head)
      .selectFrom('change_items')
      .select('request')
      .where('change_id', '=', head.id)
      .where('position', '=', position);
    return (await this.#available(query.executeTakeFirst()))?.request ?? undefined;
  }

  async plans({ head, items }: ChangeRecord): Promise<Map<number, StoredPlans>> {
    const plans = new Map<number, StoredPlans>();
    await inParts(items, async (part) => {
      const query = this.#databaseOf(head)
        .selectFrom('change_items')
        .select(['position', 'plan', 'accepted_plan'])
        .where('change_id', '=', head.id)
        .where(
          'position',
          'in',
          part.map(({ position }) => position),
        );
      for (const row of await this.#available(query.execute())) {
        const [plan, acceptedPlan] = [row.plan, row.accepted_plan].map((text) =>
          text === null ? undefined : parse<Redacted<Plan>>(text),
        );
        plans.set(row.position, { plan, acceptedPlan });
      }
    });
    return plans;
  }

  /**
   * Lets `edit` alter the stored change, with no other replica in between, and stores the result unless it throws.
   * A request is erased as soon as it can no longer be sent.
   */
  update(
    known: ChangeHead,
    edit: (record: ChangeRecord) => void,
    { positions, plans }: Update = {},
  ): Promise<ChangeRecord> {
    const { id } = known;
    return this.#transaction(known, async (database) => {
      // Writing the row first is what locks it, in both databases.
      const locking = database.updateTable('changes').set({ updated_at: now() }).where('id', '=', id);
      const row = await locking.returning('data').executeTakeFirst();
      if (!row) throw noSuchChange();
      const head = parse<ChangeHead>(row.data);
      const items = await itemsIn(database, head, positions);
      const before = new Map(items.map((item) => [item.position, JSON.stringify(item)]));
      const wereAccepted = new Set(items.filter(({ latest, accepted }) => latest.digest === accepted));
      edit({ head, items });

      await database.updateTable('changes').set(headRow(head)).where('id', '=', id).execute();
      const rows = database.updateTable('change_items').where('change_id', '=', id);
      const altered = items.filter((item) => JSON.stringify(item) !== before.get(item.position));
      await inParts(altered, async (part) => {
        await database
          .insertInto('change_items')
          .values(part.map((item) => itemRow(head, item)))
          .onConflict((conflict) =>
            conflict
              .columns(['change_id', 'position'])
              .doUpdateSet((eb) => ({ data: eb.ref('excluded.data') })),
          )
          .execute();
        const done = part.filter(({ status }) => status === 'applied' || status === 'skipped');
        if (done.length > 0)
          await rows
            .set({ request: null })
            .where(
              'position',
              'in',
              done.map(({ position }) => position),
            )
            .execute();
      });
      await inParts(
        items.filter(({ position }) => plans?.has(position)),
        async (part) => {
          for (const item of part) {
            let query = rows.set({ plan: JSON.stringify(plans?.get(item.position)) });
            if (wereAccepted.has(item) && item.latest.digest !== item.accepted)
              query = query.set((eb) => ({ accepted_plan: eb.ref('plan') }));
            await query.where('position', '=', item.position).execute();
          }
        },
      );
      if (hasEnded(head)) await rows.set({ request: null }).where('request', 'is not', null).execute();
      return { head, items };
    });
  }

  /** Drops the changes that ended before `time`. */
  async forgetBefore(time: Date): Promise<void> {
    for (const database of this.#databases()) {
      await database
        .deleteFrom('changes')
        .where('state', 'in', ['applied', 'rejected'])
        .where('updated_at', '<', time.toISOString())
        .execute();
    }
  }

  /** Another estate may share the data folder, and keeps its changes. Gives those that are gone. */
  async forgetSandbox(): Promise<ChangeHead[]> {
    const { sandbox } = this.#store;
    const rows = await sandbox.selectFrom('changes').select('data').execute();
    const heads = rows.map(({ data }) => parse<ChangeHead>(data)).filter((head) => this.isInForce(head));
    for (const { id } of heads) await sandbox.deleteFrom('changes').where('id', '=', id).execute();
    return heads;
  }

  #transaction<Result>(head: ChangeHead, work: (database: Database) => Promise<Result>): Promise<Result> {
    return this.#available(this.#databaseOf(head).transaction().execute(work));
  }

  #available<Result>(query: Promise<Result>): Promise<Result> {
    return query.catch((error: unknown) => {
      throw error instanceof GatewayError ? error : storeUnavailable(this.#log, error);
    });
  }

  #databaseOf({ sandbox }: ChangeHead): Database {
    return sandbox ? this.#store.sandbox : this.#store.database;
  }

  #databases(): Database[] {
    return [this.#store.database, this.#store.sandbox];
  }
}

function headRow(head: ChangeHead): Tables['changes'] {
  return {
    id: head.id,
    state: head.state,
    idempotency_key: head.idempotency?.key ?? null,
    updated_at: now(),
    data: JSON.stringify(head),
  };
}

function itemRow({ id }: ChangeHead, item: Item): { change_id: string; position: number; data: string } {
  return { change_id: id, position: item.position, data: JSON.stringify(item) };
}

async function itemsIn(database: Database, { id }: ChangeHead, positions?: number[]): Promise<Item[]> {
  if (positions?.length === 0) return [];
  const all = database
    .selectFrom('change_items')
    .select('data')
    .where('change_id', '=', id)
    .orderBy('position');
  const rows = await (positions ? all.where('position', 'in', positions) : all).execute();
  return rows.map(({ data }) => parse<Item>(data));
}

async function inParts(items: Item[], work: (part: Item[]) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < items.length; start += ROWS_AT_ONCE) {
    if (start > 0) await nextTurn();
    await work(items.slice(start, start + ROWS_AT_ONCE));
  }
}
