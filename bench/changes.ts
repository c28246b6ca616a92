// The built gateway takes a bulk edit of 100 and of 1,000 fleets from proposal to its end. The provider takes 10 ms a call.
import { setTimeout as sleep } from 'node:timers/promises';
import { addressPath } from '#core/address.ts';
import type { State } from '#providers/cloudfleet/sandbox/state.ts';
import { signToken } from '#server/base/sign-in/tokens.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { createClient } from '../conformance/soak/client.ts';
import { fleets } from './estates.ts';
import { startProbed } from './measure.ts';

const CALL_MS = 10;
const SECRET = 'a-signing-secret-for-the-benchmark';
const WARM_UP = 50;
const EDITS = [
  { op: 'allow', what: 'architecture', value: 'arm64' },
  { op: 'set', path: '/limits/cpu', value: 999 },
];

async function measure(count: number) {
  const state = fleets.stateOf(1000 + WARM_UP) as State;
  const calls = { inFlight: 0, most: 0 };
  const provider = await serveSandbox(fleets.provider, {
    store: { state: () => state, save() {} },
    async around(_, imitate) {
      calls.most = Math.max(calls.most, ++calls.inFlight);
      const [reply] = await Promise.all([imitate(), sleep(CALL_MS)]).finally(() => calls.inFlight--);
      return reply;
    },
  });
  const gateway = await startProbed({
    config: {
      connections: [provider.connection],
      auth: { secret: SECRET },
      limits: { requestsPerSecond: 100_000 },
    },
    followHeap: true,
  });
  const author = createClient(gateway.url);
  const approver = createClient(
    gateway.url,
    await signToken(SECRET, { subject: 'approver', role: 'editor', scopes: ['*'], ttlSeconds: 3600 }),
  );
  const addresses = state.clusters.flatMap(({ id: parent, fleets: within }) =>
    within.map(({ id }) => addressPath({ connection: 'cloudfleet', kind: 'fleet', parent, id })),
  );
  while ((await author.read('resources?limit=1')).total < addresses.length) await sleep(100);

  const { probe } = gateway;
  async function post(client: typeof author, path: string, body = {}) {
    const reply = await client.call('POST', path, body);
    if (reply.status >= 300 || reply.status === 0) throw new Error(`${path}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  async function walk(resources: string[]) {
    let path = '';
    const steps = {
      Propose: async () =>
        (path = `changes/${(await post(author, 'changes', { title: 'Allow Arm', resources, edits: EDITS })).id}`),
      'Read, planned afresh': () => approver.read(path),
      Approve: () => post(approver, `${path}/approve`),
      async 'Poll 20 times'() {
        for (let poll = 0; poll < 20; poll++) await author.read(`${path}?plans=false`);
      },
      async 'Apply, polled each second'() {
        let change = await post(author, `${path}/apply`);
        while (change.state === 'applying')
          change = await sleep(1000).then(() => author.read(`${path}?plans=false`));
        if (change.counts.applied !== resources.length)
          throw new Error(`Not all were applied: ${JSON.stringify(change.counts)}`);
      },
    };
    const results = [];
    await probe();
    for (const [step, run] of Object.entries(steps)) {
      calls.most = 0;
      const startedAt = performance.now();
      await run();
      results.push({
        step,
        seconds: (performance.now() - startedAt) / 1000,
        calls: calls.most,
        ...(await probe()),
      });
    }
    return results;
  }

  try {
    await walk(addresses.slice(-WARM_UP));
    return await walk(addresses.slice(0, count));
  } finally {
    await Promise.all([gateway.stop(), provider.stop()]);
  }
}

const rounded = (value: number) => Number(value.toFixed(1));
const [small, large] = [await measure(100), await measure(1000)];
console.table(
  large.map(({ step, seconds, megabytes, stallMs, calls }, index) => ({
    step,
    '1,000 items, s': rounded(seconds),
    'time against 100': rounded(seconds / small[index]!.seconds),
    'heap growth, MB': rounded(megabytes),
    'heap against 100': rounded(megabytes / small[index]!.megabytes),
    'longest stall, ms': Math.round(stallMs),
    'most calls at once': calls,
  })),
);
