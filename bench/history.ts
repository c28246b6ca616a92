// The built gateway exports histories of 50,000 and 500,000 entries from SQLite, while /healthz is asked every 50 ms.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { signToken } from '#server/base/sign-in/tokens.ts';
import { openSqlite } from '#server/base/store/sqlite.ts';
import { fillHistory } from '#server/base/store/testing/long-history.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { startGateway } from '../e2e/support/gateway.ts';

const SECRET = 'a-signing-secret-for-the-benchmark';
const SCOPES = {
  Everything: ['*'],
  'The connection': ['toy'],
  'Three clusters of ten': ['toy/pool/c1', 'toy/pool/c2', '*/*/c3'],
  'One pool': ['toy/pool/c7/p7'],
};

async function exportWith(url: string, scopes: string[]) {
  const token = await signToken(SECRET, { subject: 'bench', role: 'viewer', scopes, ttlSeconds: 600 });
  const startedAt = performance.now();
  let milliseconds: number | undefined;
  let rows = -1;
  const exported = fetch(`${url}/api/v1/history.csv`, { headers: { Authorization: `Bearer ${token}` } })
    .then(async ({ body }) => {
      for await (const chunk of body!)
        for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) rows++;
    })
    .finally(() => (milliseconds = performance.now() - startedAt));

  let longestWait = 0;
  while (milliseconds === undefined) {
    await sleep(50);
    const askedAt = performance.now();
    await (await fetch(`${url}/healthz`)).arrayBuffer();
    longestWait = Math.max(longestWait, performance.now() - askedAt);
  }
  await exported;
  return { rows, microsecondsPerRow: (milliseconds * 1000) / rows, longestWait };
}

async function measure(count: number) {
  const provider = await serveSandbox(cloudfleet);
  const gateway = await startGateway({
    config: {
      connections: [{ ...provider.connection, id: 'toy' }],
      auth: { secret: SECRET },
      limits: { requestsPerSecond: 100_000 },
    },
  });
  await gateway.halt();
  const database = openSqlite(join(gateway.data, 'fleetform.db'));
  await fillHistory(database, count);
  await database.destroy();
  await gateway.resume();

  const results = [];
  await exportWith(gateway.url, ['toy/pool/c0']);
  for (const scopes of Object.values(SCOPES)) results.push(await exportWith(gateway.url, scopes));
  await Promise.all([gateway.stop(), provider.stop()]);
  return results;
}

const [small, large] = [await measure(50_000), await measure(500_000)];
console.table(
  Object.keys(SCOPES).map((scope, index) => ({
    scope,
    'rows of 500,000': large[index]!.rows,
    'µs a row': Math.round(large[index]!.microsecondsPerRow),
    'against 50,000': Number(
      (large[index]!.microsecondsPerRow / small[index]!.microsecondsPerRow).toFixed(2),
    ),
    'longest /healthz, ms': Math.round(large[index]!.longestWait),
  })),
);
