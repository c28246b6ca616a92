import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { addressPath, type Address, type Place } from '#core/address.ts';
import type { HistoryEntry } from '#core/api/history.ts';
import type { JsonObject } from '#core/json.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { STAGING } from '#providers/cloudfleet/sandbox/seed.ts';
import { memoryStore } from '#providers/kit/imitation.ts';
import { spot } from '#providers/spot/index.ts';
import type { State } from '#providers/spot/sandbox/state.ts';
import { LATE_LANDING_MS } from '#server/state/history/settle.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { startGateway, type Gateway } from '../../e2e/support/gateway.ts';
import { createClient, SECRET_MARK, type Client } from './client.ts';
import { createEditor, secretFor } from './editor.ts';
import { createSaboteur } from './faults.ts';

export interface SoakOptions {
  seed: number;
  editors: number;
  saves: number;
  kills: number;
}

const SHARED_GROUPS = 8;

/** Editors save through the built gateway while its providers misbehave and it is killed. Everything is on loopback. */
export async function soak(options: SoakOptions) {
  const saboteur = createSaboteur(options.seed);
  const spotStore = memoryStore(spot.sandbox);
  const providers = await Promise.all([
    serveSandbox(cloudfleet, { around: saboteur.around }),
    serveSandbox(spot, { around: saboteur.around, store: spotStore }),
  ]);
  const connections = providers.map(({ connection }) => connection);
  const gateway = await startGateway({ config: { connections, limits: { requestsPerSecond: 100_000 } } });
  try {
    const client = createClient(gateway.url);
    const { clusters, groups } = spotStore.state() as State;
    const editors = await seatEditors(
      client,
      clusters.find(({ kind }) => kind === 'aks-vng')!.item.id as string,
      options,
    );

    saboteur.active = true;
    const outcomes = await work(editors, gateway, options);
    saboteur.active = false;

    const unsettled = await waitUntilSettled(client);
    for (const editor of editors) await editor.repeatCreates();
    const copiesOf = (name: string) => groups.filter(({ item }) => item.name === name).length;
    const created = editors.flatMap(({ createdNames }) => createdNames);
    const history = await wholeHistory(client);
    const recorded = new Set(
      history.filter(({ outcome }) => outcome === 'succeeded').map(({ note }) => note),
    );
    return {
      faults: saboteur.dealt,
      outcomes,
      creates: created.length,
      violations: {
        lost: (await Promise.all(editors.map((editor) => editor.lostSaves()))).flat(),
        createdTwice: created.filter((name) => copiesOf(name) > 1),
        neverCreated: created.filter((name) => copiesOf(name) === 0),
        unrecorded: editors
          .flatMap(({ acknowledgedNotes }) => acknowledgedNotes)
          .filter((note) => !recorded.has(note)),
        unsettled: unsettled.map(({ note }) => note),
        blamedOnOthers: history.filter(({ actor }) => actor === null).map(({ resource }) => resource.name),
        leaks: [...client.leaks, ...storedLeaks(gateway)],
      },
    };
  } finally {
    await gateway.stop();
    await Promise.all(providers.map((provider) => provider.stop()));
  }
}

async function seatEditors(client: Client, oceanId: string, { editors, seed }: SoakOptions) {
  async function createMany(count: number, place: Place, draft: (name: string) => JsonObject) {
    const addresses: Address[] = [];
    while (addresses.length < count) {
      const { status, body } = await client.call('POST', `resources/${addressPath(place)}`, {
        draft: draft(`shared-${addresses.length}`),
      });
      if (status !== 201) throw new Error(`The soak could not be set up: ${JSON.stringify(body)}`);
      addresses.push({ ...place, id: body.id });
    }
    return addresses;
  }
  const hetzner = { enabled: true, apiKey: secretFor(0) };
  const fleets = await createMany(
    Math.ceil(editors / 2),
    { connection: 'cloudfleet', kind: 'fleet', parent: STAGING },
    (id) => ({ id, hetzner }),
  );
  const newGroups = { connection: 'spot', kind: 'aks-vng', parent: oceanId };
  const groups = await createMany(SHARED_GROUPS, newGroups, (name) => ({ name }));
  return Array.from({ length: editors }, (_, number) =>
    createEditor({ number, seed, client, fleet: fleets[Math.floor(number / 2)]!, groups, newGroups }),
  );
}

async function work(
  editors: ReturnType<typeof createEditor>[],
  gateway: Gateway,
  { saves, kills }: SoakOptions,
) {
  const killAt = Array.from({ length: kills }, (_, index) => Math.round(((index + 1) * saves) / (kills + 1)));
  const outcomes: Record<string, number> = {};
  let restarted = Promise.resolve();
  let started = 0;
  await Promise.all(
    editors.map(async (editor) => {
      while (started < saves) {
        const save = ++started;
        if (killAt.includes(save))
          restarted = restarted.then(() => gateway.halt('SIGKILL')).then(() => gateway.resume());
        await restarted;
        const outcome = await editor.save(save);
        outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      }
    }),
  );
  return outcomes;
}

async function wholeHistory(client: Client, query = ''): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const page = await client.read(`history?limit=500&cursor=${cursor}&${query}`);
    entries.push(...page.items);
    cursor = page.nextCursor;
  }
  return entries;
}

/** Gives the entries that are still open when they should long have been settled. */
async function waitUntilSettled(client: Client): Promise<HistoryEntry[]> {
  const deadline = Date.now() + 3 * LATE_LANDING_MS;
  for (;;) {
    const open = [
      ...(await wholeHistory(client, 'outcome=pending')),
      ...(await wholeHistory(client, 'outcome=unknown')),
    ];
    if (open.length === 0 || Date.now() > deadline) return open;
    await sleep(1000);
  }
}

function storedLeaks({ data, log }: Gateway): string[] {
  const files = readdirSync(data, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return [
    ...files.filter((file) => readFileSync(file).includes(SECRET_MARK)),
    ...(log().includes(SECRET_MARK) ? ['the log'] : []),
  ];
}
