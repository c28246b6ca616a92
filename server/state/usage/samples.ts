import type { Money } from '#core/api/machines.ts';
import type { Address } from '#core/address.ts';
import { inSlices } from '#server/base/in-slices.ts';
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

const DAY_MS = 24 * 60 * 60_000;

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const daysBefore = (day: string, days: number): string => dayOf(Date.parse(day) - days * DAY_MS);

const PARTS_IN_A_LINE = 500;

/** JSON with its parts in lines of their own, since a large estate's take too long to write or read in one go. */
async function writeData({ parts, unread }: Sample): Promise<string> {
  const starts = Array.from(
    { length: Math.ceil(parts.length / PARTS_IN_A_LINE) },
    (_, line) => line * PARTS_IN_A_LINE,
  );
  const lines: string[] = [];
  await inSlices(starts, (start) =>
    lines.push(JSON.stringify(parts.slice(start, start + PARTS_IN_A_LINE)).slice(1, -1)),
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
    const rows = await this.#database
      .selectFrom('cost_samples')
      .selectAll()
      .where('day', '>=', from)
      .where('day', '<=', to)
      .orderBy('day')
      .execute();
    const samples: Sample[] = [];
    await inSlices(rows, async ({ day, connection, sandbox, data }) =>
      samples.push({ day, connection, sandbox: sandbox === 1, ...(await readData(data)) }),
    );
    return samples;
  }

  /** Which connections have a sample for this day, without reading one. */
  async takenOn(day: string): Promise<Pick<Sample, 'connection' | 'sandbox'>[]> {
    const rows = await this.#database
      .selectFrom('cost_samples')
      .select(['connection', 'sandbox'])
      .where('day', '=', day)
      .execute();
    return rows.map(({ connection, sandbox }) => ({ connection, sandbox: sandbox === 1 }));
  }

  /** All or none, since a node that two connections list is in the sample of only one. */
  async save(samples: Sample[]): Promise<void> {
    if (samples.length === 0) return;
    const rows: Tables['cost_samples'][] = [];
    await inSlices(samples, async (sample) => {
      const { day, connection, sandbox } = sample;
      rows.push({ day, connection, sandbox: Number(sandbox), data: await writeData(sample) });
    });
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
