import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { gatewayForTest } from '../testing/gateway.ts';
import { hold, pool, toyProvider } from '../testing/toy-provider.ts';
import { MAX_BODY_BYTES } from './input.ts';
import { listen } from './listen.ts';

async function serving() {
  const toy = toyProvider([pool('east', 'a')]);
  const listener = await listen((await gatewayForTest({ providers: [toy.provider] })).app, '127.0.0.1', 0);
  async function slowRead() {
    const release = hold(toy, /^read/);
    const reply = fetch(`${listener.origin}/api/v1/resources/toy/pool/east/a`);
    await vi.waitFor(() => expect(toy.calls).toContain('read a'), { timeout: 30_000 });
    return { release, reply };
  }
  return { ...listener, slowRead };
}

test('closing takes no new request, and finishes the one under way', async () => {
  const { origin, close, slowRead } = await serving();
  const { release, reply } = await slowRead();
  const closed = close(3_600_000);
  await expect(fetch(`${origin}/healthz`)).rejects.toThrow('fetch failed');
  release();
  expect(await (await reply).json()).toMatchObject({ id: 'a' });
  await closed;
});

test('closing does not wait for a connection that has asked for nothing', async () => {
  const { origin, close } = await serving();
  const spare = connect(Number(new URL(origin).port), '127.0.0.1');
  await once(spare, 'connect');
  // Connections are accepted in order, so this answer shows that the spare one is held.
  await fetch(`${origin}/healthz`);
  await Promise.all([close(3_600_000), once(spare, 'close')]);
  expect(spare.destroyed).toBe(true);
});

test('a request that outlasts the grace is cut off', async () => {
  const { close, slowRead } = await serving();
  const { reply } = await slowRead();
  await Promise.all([close(0), expect(reply).rejects.toThrow('fetch failed')]);
});

test.each(['stated', 'streamed'])(
  'a body that is too large, its length %s, gets its refusal',
  async (how) => {
    const { origin, close } = await serving();
    const blob = new Blob([' '.repeat(2 * MAX_BODY_BYTES)], { type: 'application/json' });
    const init = { method: 'POST', body: how === 'stated' ? blob : blob.stream(), duplex: 'half' };
    const reply = await fetch(`${origin}/api/v1/kinds/toy/pool/starters/copy`, init);
    expect(await reply.json()).toMatchObject({ status: 413, code: 'too-large' });
    await close(0);
  },
);

test('an encoded ".." in a path is refused with a problem document', async () => {
  const { origin, close } = await serving();
  const [reply] = await once(
    get(origin, { path: '/api/v1/resources/toy/pool/west/%2e%2e/east/a' }),
    'response',
  );
  expect(await json(reply)).toMatchObject({ status: 400, code: 'bad-request' });
  await close(0);
});
