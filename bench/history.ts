// The built gateway searches and exports histories of 50,000 and 500,000 entries in SQLite. Usage: history.ts [entries]
import { join } from 'node:path';
import { sql } from 'kysely';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { signToken } from '#server/base/sign-in/tokens.ts';
import { openSqlite } from '#server/base/store/sqlite.ts';
import { fillHistory } from '#server/base/store/testing/long-history.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { figure, printMachine, printTable, stallColumns, startProbed } from './measure.ts';

const ENTRIES = Number(process.argv[2] ?? 500_000);
/** The entries repeat after this many. */
const PATTERN = 5000;
if (!Number.isInteger(ENTRIES / 10 / PATTERN)) throw new Error(`Give a multiple of ${10 * PATTERN} entries.`);

const SECRET = 'a-signing-secret-for-the-benchmark';
const REQUESTS: Record<string, [path: string, scopes?: string[]]> = {
  'First page': ['history'],
  'Search, no match': ['history?q=absent'],
  'Search, one in 5,000': ['history?q=rare&limit=500'],
  'Search, no match, three clusters of ten': ['history?q=absent', ['toy/pool/c1', 'toy/pool/c2', '*/*/c3']],
  'Every actor': ['history/actors'],
  'Export one pool': ['history.csv', ['toy/pool/c7/p7']],
  'Export one cluster of ten': ['history.csv', ['*/*/c3']],
  'Export everything': ['history.csv'],
};

/** SQLite copies the pattern into the past by itself: sending each row takes minutes. */
async function fill(file: string, count: number): Promise<void> {
  const database = openSqlite(file);
  await fillHistory(database, PATTERN);
  const columns = sql.raw(
    'at, connection, kind, parent, resource_id, name, actor, action, outcome, unsettled, search, data',
  );
  await sql`pragma cache_size = -200000`.execute(database);
  await sql`
    with recursive copies(step) as (select ${count / PATTERN - 1} union all select step - 1 from copies where step > 1)
    insert into history (id, ${columns})
    select cast(substr(id, 1, 16) - step * 60000000 as integer) || substr(id, 17), ${columns}
    from copies cross join history where step > 0`.execute(database);
  await database.destroy();
}

async function measure(count: number) {
  const provider = await serveSandbox(cloudfleet);
  const gateway = await startProbed({
    config: {
      connections: [{ ...provider.connection, id: 'toy' }],
      auth: { secret: SECRET },
      limits: { requestsPerSecond: 100_000 },
    },
  });
  async function ask(path: string, scopes = ['*']) {
    const token = await signToken(SECRET, { subject: 'bench', role: 'viewer', scopes, ttlSeconds: 3600 });
    await gateway.probe();
    const startedAt = performance.now();
    const reply = await fetch(`${gateway.url}/api/v1/${path}`, {
      headers: { Authorization: `Bearer ${token}` },
    });
    if (!reply.ok) throw new Error(`${path} answered ${reply.status}`);
    let rows = -1;
    if (!path.includes('.csv')) rows = (await reply.json()).items.length;
    else
      for await (const chunk of reply.body!)
        for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) rows++;
    return { rows, ms: performance.now() - startedAt, ...(await gateway.probe()) };
  }
  try {
    await fill(join(gateway.data, 'fleetform.db'), count);
    await ask('history.csv', ['toy/pool/c0/p0']);
    const results = [];
    for (const request of Object.values(REQUESTS)) results.push(await ask(...request));
    if (results.at(-1)!.rows !== count) throw new Error(`${results.at(-1)!.rows} of ${count} were exported.`);
    return results;
  } finally {
    await Promise.all([gateway.stop(), provider.stop()]);
  }
}

printMachine();
const [small, large] = [await measure(ENTRIES / 10), await measure(ENTRIES)];
printTable(
  Object.keys(REQUESTS).map((name, at) => ({
    Request: name,
    Rows: figure(large[at]!.rows),
    [`${figure(ENTRIES)} entries, ms`]: figure(large[at]!.ms),
    'Ratio to a tenth': figure(large[at]!.ms / small[at]!.ms, 1),
    ...stallColumns(large[at]!),
  })),
);
