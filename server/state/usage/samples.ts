import type { Money } from '#core/api/machines.ts';
import type { Address } from '#core/address.ts';
import type { Database } from '#server/base/store/tables.ts';

/** Nodes that the same resources list. Whoever may read one of those may see them. */
export interface SamplePart {
  listedBy: Address[];
  nodes: number;
  unpricedNodes: number;
  onDemand: Money[];
  spot: Money[];
}

/** What ran in one connection on one day. */
export interface Sample {
  /** In UTC. */
  day: string;
  connection: string;
  sandbox: boolean;
  parts: SamplePart[];
  /** What could not be read: the connection, or a kind, a parent or a resource in it. */
  unread: Partial<Address>[];
}

const DAY_MS = 24 * 60 * 60_000;

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const daysBefore = (day: string, days: number): string => dayOf(Date.parse(day) - days * DAY_MS);

/** The stored samples: at most one for each day and connection. */
export class Samples {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Both days count. */
  async between(from: string, to: string): Promise<Sample[]> {
    const rows = await this.#database
      .selectFrom('cost_samples')
      .selectAll()
      .where('day', '>=', from)
      .where('day', '<=', to)
      .orderBy('day')
      .execute();
    return rows.map(({ day, connection, sandbox, data }) => ({
      day,
      connection,
      sandbox: sandbox === 1,
      ...(JSON.parse(data) as Pick<Sample, 'parts' | 'unread'>),
    }));
  }

  /** All or none, since a node that two connections list is in the sample of only one. */
  async save(samples: Sample[]): Promise<void> {
    if (samples.length === 0) return;
    const rows = samples.map(({ day, connection, sandbox, parts, unread }) => ({
      day,
      connection,
      sandbox: Number(sandbox),
      data: JSON.stringify({ parts, unread }),
    }));
    await this.#database
      .insertInto('cost_samples')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(['day', 'connection', 'sandbox'])
          .doUpdateSet((row) => ({ data: row.ref('excluded.data') })),
      )
      .execute();
  }

  async forgetBefore(day: string): Promise<void> {
    await this.#database.deleteFrom('cost_samples').where('day', '<', day).execute();
  }

  async forgetSandbox(connections: string[]): Promise<void> {
    if (connections.length === 0) return;
    await this.#database
      .deleteFrom('cost_samples')
      .where('sandbox', '=', 1)
      .where('connection', 'in', connections)
      .execute();
  }
}
