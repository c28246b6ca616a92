import type { SelectQueryBuilder } from 'kysely';
import type { CostDay } from '#core/api/costs.ts';
import type { Money } from '#core/api/machines.ts';
import type { Address } from '#core/address.ts';
import { sumMoney } from '#core/machines/cost.ts';
import { inSlices, mapInSlices } from '#server/base/in-slices.ts';
import { DAY_MS } from '#server/base/store/retention.ts';
import type { Database, Tables } from '#server/base/store/tables.ts';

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

export type SampleTotal = Pick<CostDay, 'nodes' | 'unpricedNodes' | 'monthly' | 'spotMonthly' | 'incomplete'>;

/** A sample without its parts. */
export interface SampleSummary extends Pick<Sample, 'day' | 'connection' | 'sandbox'> {
  total?: SampleTotal;
}

export const totalOf = ({ parts, unread }: Pick<Sample, 'parts' | 'unread'>): SampleTotal => ({
  nodes: parts.reduce((sum, { nodes }) => sum + nodes, 0),
  unpricedNodes: parts.reduce((sum, { unpricedNodes }) => sum + unpricedNodes, 0),
  monthly: sumMoney(parts.flatMap(({ onDemand, spot }) => [...onDemand, ...spot])),
  spotMonthly: sumMoney(parts.flatMap(({ spot }) => spot)),
  incomplete: unread.length > 0,
});

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const daysBefore = (day: string, days: number): string => dayOf(Date.parse(day) - days * DAY_MS);

const PARTS_IN_A_LINE = 500;

/** JSON with its parts in lines of their own, since a large estate's take too long to write or read in one go. */
async function writeData({ parts, unread }: Sample): Promise<string> {
  const starts = Array.from(
    { length: Math.ceil(parts.length / PARTS_IN_A_LINE) },
    (_, line) => line * PARTS_IN_A_LINE,
  );
  const lines = await mapInSlices(starts, (start) =>
    JSON.stringify(parts.slice(start, start + PARTS_IN_A_LINE)).slice(1, -1),
  );
  return `{"unread":${JSON.stringify(unread)},"parts":[\n${lines.join(',\n')}\n]}`;
}

/** A row that is all in one line has its parts in the frame. */
async function readData(data: string): Promise<Pick<Sample, 'parts' | 'unread'>> {
  const [opening = '', ...lines] = data.split('\n');
  const frame = JSON.parse(opening + (lines.pop() ?? '')) as Pick<Sample, 'parts' | 'unread'>;
  await inSlices(lines, (line) =>
    frame.parts.push(...(JSON.parse(`[${line.replace(/,$/, '')}]`) as SamplePart[])),
  );
  return frame;
}

/** The stored samples: at most one for each day and connection. */
export class Samples {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Both days count. */
  async between(from: string, to: string): Promise<Sample[]> {
    const rows = await this.#days(from, to).selectAll().execute();
    return mapInSlices(rows, async ({ day, connection, sandbox, data }) => ({
      day,
      connection,
      sandbox: sandbox === 1,
      ...(await readData(data)),
    }));
  }

  /** The same without reading any part. */
  async summaries(from: string, to: string): Promise<SampleSummary[]> {
    const rows = await this.#days(from, to).select(['day', 'connection', 'sandbox', 'total']).execute();
    return rows.map(({ sandbox, total, ...key }) => ({
      ...key,
      sandbox: sandbox === 1,
      total: total === null ? undefined : (JSON.parse(total) as SampleTotal),
    }));
  }

  /** All or none, since a node that two connections list is in the sample of only one. */
  async save(samples: Sample[]): Promise<void> {
    if (samples.length === 0) return;
    const rows = await mapInSlices(samples, async (sample) => ({
      day: sample.day,
      connection: sample.connection,
      sandbox: Number(sample.sandbox),
      total: JSON.stringify(totalOf(sample)),
      data: await writeData(sample),
    }));
    await this.#database
      .insertInto('cost_samples')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(['day', 'connection', 'sandbox'])
          .doUpdateSet((row) => ({ data: row.ref('excluded.data'), total: row.ref('excluded.total') })),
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

  #days(from: string, to: string): SelectQueryBuilder<Tables, 'cost_samples', object> {
    return this.#database
      .selectFrom('cost_samples')
      .where('day', '>=', from)
      .where('day', '<=', to)
      .orderBy('day');
  }
}
