import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { memoryStore } from '#providers/kit/imitation.ts';
import { spot } from '#providers/spot/index.ts';
import type { State } from '#providers/spot/sandbox/state.ts';
import { signToken } from '#server/base/sign-in/tokens.ts';
import { listenOnLoopback, stopServer } from '#server/testing/ports.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { startGateway, type Gateway } from '../../e2e/support/gateway.ts';
import { startPostgres } from '../postgres.ts';
import { createClient, SECRET_MARK } from './client.ts';
import { createSaboteur } from './faults.ts';

export interface ReplicaOptions {
  seed: number;
  /** The replica that sends each of these writes, counted from 1, is killed before it has the answer. */
  killAtWrites: number[];
  /** A hang lasts until the gateway gives up, which makes a run long. */
  hangs: boolean;
}

const SECRET = 'a-signing-secret-for-the-soak-0123456789';
const ROLES = { proposer: 'proposer', approver: 'editor', operator: 'editor' } as const;
const ITEM_NAME = /(change\d+)-item\d+/;

export type Replicas = Awaited<ReturnType<typeof startReplicas>>;

/** Two gateways on one PostgreSQL. Each reaches the same providers by a door of its own, which tells who is writing. */
export async function startReplicas({ seed, killAtWrites, hangs }: ReplicaOptions) {
  const saboteur = createSaboteur(seed, { hangs });
  const stores = new Map([cloudfleet, spot].map((provider) => [provider, memoryStore(provider.sandbox)]));
  const gateways: Gateway[] = [];
  const writes: string[] = [];
  const overlaps: string[] = [];
  const writers = new Map<string, number>();
  let kills = 0;
  let restarted = Promise.resolve();

  async function kill(replica: number, imitate: () => Promise<Response>): Promise<Response> {
    // In turn, the write lands or is lost.
    if (kills++ % 2 === 0) await imitate();
    await gateways[replica]!.halt('SIGKILL');
    restarted = restarted.then(() => gateways[replica]!.resume());
    return new Response(null, { status: 503 });
  }

  const doorOf = (replica: number) => async (request: Request, imitate: () => Promise<Response>) => {
    const isWrite = saboteur.active && request.method !== 'GET';
    const [name, change] = (isWrite && ITEM_NAME.exec(request.url + (await request.clone().text()))) || [];
    if (name === undefined || change === undefined) return saboteur.around(request, imitate);

    if ((writers.get(change) ?? replica) !== replica) overlaps.push(name);
    if (killAtWrites.includes(writes.push(name))) return kill(replica, imitate);
    writers.set(change, replica);
    request.signal.addEventListener('abort', () => writers.delete(change));
    return saboteur.around(request, imitate).finally(() => writers.delete(change));
  };

  const postgres = await startPostgres();
  const webhooks: string[] = [];
  const receiver = createServer((request, response) =>
    text(request).then(
      (body) => (webhooks.push(body), response.end()),
      () => {},
    ),
  );
  const notifications = [{ url: `http://127.0.0.1:${await listenOnLoopback(receiver)}/`, format: 'json' }];
  const running: { stop(): Promise<void> }[] = [postgres, { stop: () => stopServer(receiver) }];
  async function stop() {
    await restarted.catch(() => {});
    for (const each of running.toReversed()) await each.stop();
  }
  async function start(replica: number) {
    const served = await Promise.all(
      [...stores].map(([provider, store]) => serveSandbox(provider, { store, around: doorOf(replica) })),
    );
    running.push(...served);
    const connections = served.map(({ connection }) => connection);
    const auth = { mode: 'token', secret: SECRET };
    const config = {
      connections,
      auth,
      notifications,
      database: postgres.url,
      limits: { requestsPerSecond: 100_000 },
    };
    gateways[replica] = await startGateway({ config });
    running.push(gateways[replica]);
  }
  const failed = (await Promise.allSettled([0, 1].map(start))).find((result) => result.status === 'rejected');
  if (failed) throw await stop().then(() => failed.reason);

  const clients = new Map<string, ReturnType<typeof createClient>[]>();
  for (const [subject, role] of Object.entries(ROLES)) {
    const token = await signToken(SECRET, { subject, role, scopes: ['*'], ttlSeconds: 3600 });
    clients.set(
      subject,
      gateways.map(({ url }) => createClient(url, token)),
    );
  }
  const ocean = () => stores.get(spot)!.state() as State;

  return {
    overlaps,
    stop,
    oceanId: ocean().clusters.find(({ kind }) => kind === 'aks-vng')!.item.id as string,
    hasGroup: (name: string) => ocean().groups.some(({ item }) => item.name === name),
    as: (who: keyof typeof ROLES, turn: number) => clients.get(who)![turn % gateways.length]!,
    writesOf: (name: string) => writes.filter((each) => each === name).length,
    report: () => ({ faults: saboteur.dealt, kills, webhooks: webhooks.length }),
    /** Resolves when both replicas are up. */
    misbehave(active: boolean): Promise<void> {
      saboteur.active = active;
      return restarted;
    },
    async leaks(): Promise<string[]> {
      return [
        ...[...clients.values()].flat().flatMap(({ leaks }) => leaks),
        ...gateways.filter(({ log }) => log().includes(SECRET_MARK)).map(() => 'a log'),
        ...webhooks.filter((body) => body.includes(SECRET_MARK)).map(() => 'a webhook'),
        ...(await tablesHolding(postgres.url, SECRET_MARK)),
      ];
    },
  };
}

async function tablesHolding(url: string, mark: string): Promise<string[]> {
  const client = new pg.Client(url);
  await client.connect();
  const holding = [];
  for (const { tablename } of (
    await client.query("select tablename from pg_tables where schemaname = 'public'")
  ).rows) {
    const { rows } = await client.query(`select * from ${pg.escapeIdentifier(tablename)}`);
    if (JSON.stringify(rows).includes(mark)) holding.push(`the table ${tablename}`);
  }
  await client.end();
  return holding;
}
