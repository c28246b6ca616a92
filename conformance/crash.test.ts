import { expect, onTestFinished, test } from 'vitest';
import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';
import { apiAt } from '../e2e/support/api.ts';
import { startGateway } from '../e2e/support/gateway.ts';
import { startPostgres } from './postgres.ts';

async function postgresForTest() {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  return postgres.url;
}

test.each([
  { store: 'SQLite', lands: true, outcome: 'succeeded' },
  { store: 'PostgreSQL', lands: true, outcome: 'succeeded' },
  { store: 'SQLite', lands: false, outcome: 'failed' },
])(
  'on $store, a gateway killed in mid-write comes back with the write unknown, and reads that it $outcome',
  { timeout: 180_000 },
  async ({ store, lands, outcome }) => {
    let isDown = false;
    let writes = 0;
    const provider = await serveSandbox(cloudfleet, {
      async around(request, imitate) {
        if (request.method === 'PUT') {
          writes++;
          if (lands) await imitate();
          isDown = true;
          await gateway.halt('SIGKILL');
        }
        return isDown ? new Response(null, { status: 503 }) : imitate();
      },
    });
    onTestFinished(() => provider.stop());
    const database = store === 'PostgreSQL' ? await postgresForTest() : undefined;
    const gateway = await startGateway({ config: { connections: [provider.connection], database } });
    onTestFinished(() => gateway.stop());

    const api = apiAt(gateway.url);
    const fleet = await api.find('fleet', 'general');
    const history = async () => (await api.call('GET', `resources/${addressPath(fleet)}/history`)).items;
    await expect(api.update(fleet, (document) => setAt(document, '/limits/cpu', 777))).rejects.toThrow(
      'fetch failed',
    );

    await gateway.resume();
    expect(await history()).toMatchObject([
      { outcome: 'unknown', changes: [{ path: '/limits/cpu', after: 777 }] },
    ]);
    isDown = false;
    await expect.poll(history, { timeout: 90_000, interval: 1000 }).toMatchObject([{ outcome }]);
    expect(writes).toBe(1);
  },
);
