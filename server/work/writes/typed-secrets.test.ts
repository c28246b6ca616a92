import { describe, expect, it, onTestFinished } from 'vitest';
import { addressPath } from '#core/address.ts';
import { setAt } from '#core/pointer.ts';
import { cloudfleet } from '#providers/cloudfleet/index.ts';
import { PRODUCTION } from '#providers/cloudfleet/sandbox/seed.ts';
import { spot } from '#providers/spot/index.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';
import { serveSandbox } from '#server/testing/served-sandbox.ts';

const KEY = '/hetzner/apiKey';
const FLEETS = `/api/v1/resources/cloudfleet/fleet/${PRODUCTION}`;
const gcp = { enabled: true, project: 'shop-project' };

async function fleets() {
  const written = [];
  const served = await serveSandbox(cloudfleet, {
    async around(request, imitate) {
      if (request.method !== 'GET' && request.url.includes('/fleets'))
        written.push(await request.clone().json());
      return imitate();
    },
  });
  onTestFinished(served.stop);
  const { request } = await gatewayForTest({
    providers: [cloudfleet],
    config: { connections: [served.connection] },
  });
  const base = (await request('GET', `${FLEETS}/general`)).body.document;
  const create = (draft, query = '') => request('POST', `${FLEETS}${query}`, { body: { draft } });
  const update = (draft, query = '') =>
    request('PUT', `${FLEETS}/general${query}`, { body: { base, draft } });
  return { request, base, create, update, written };
}

describe('a secret of only white space', () => {
  const refusal = (path) => ({
    status: 422,
    issues: expect.arrayContaining([{ path, severity: 'error', message: 'Must not be only white space.' }]),
  });

  it('is refused in a new fleet and in an old one', async () => {
    const { base, create, update, written } = await fleets();
    for (const apiKey of [' ', '\t\r\n', '\u00a0\u3000', '\u200b\ufeff']) {
      expect((await create({ id: 'new', hetzner: { enabled: true, apiKey } })).body).toMatchObject(
        refusal(KEY),
      );
      expect((await update(setAt(base, KEY, apiKey))).body).toMatchObject(refusal(KEY));
    }
    expect(written).toEqual([]);
  });

  it('is refused in a block that the form does not draw', async () => {
    const { request } = await gatewayForTest({ providers: [spot] });
    const [listed] = (await request('GET', '/api/v1/resources?kind=beanstalk-group')).body.items;
    const path = `/api/v1/resources/${addressPath(listed)}`;
    const base = (await request('GET', path)).body.document;
    const token = '/thirdPartiesIntegration/nomad/aclToken';
    const { body } = await request('PUT', path, { body: { base, draft: setAt(base, token, '  ') } });
    expect(body).toMatchObject(refusal(token));
  });
});

describe('a key for a cloud that is off', () => {
  it.each([{ enabled: false }, {}])(
    'is neither planned nor sent beside %j, and the plan says so',
    async (off) => {
      const { base, create, update, written } = await fleets();
      const hetzner = { ...off, apiKey: 'typed-then-turned-off' };
      for (const write of [
        (query) => create({ id: 'new', gcp, hetzner }, query),
        (query) => update({ ...base, hetzner }, query),
      ]) {
        const plan = (await write('?dryRun=true')).body;
        expect(plan.changes.map(({ path }) => path)).not.toContain(KEY);
        expect(plan.issues).toContainEqual({
          path: KEY,
          severity: 'warning',
          message: 'Not sent, because Hetzner is turned off.',
        });
        expect((await write('')).status).toBeLessThan(300);
        expect(written.at(-1)).toEqual(plan.request.body);
        expect(written.at(-1).hetzner).toEqual(off);
      }
    },
  );

  it('is not sent when a colleague turned the cloud off meanwhile', async () => {
    const { base, update, written } = await fleets();
    await update(setAt(base, '/hetzner/enabled', false));
    await update(setAt(setAt(base, KEY, 'typed-too-late'), '/limits/cpu', 500));
    expect(written.map(({ hetzner }) => hetzner)).toEqual([{ enabled: false }, { enabled: false }]);
  });
});
