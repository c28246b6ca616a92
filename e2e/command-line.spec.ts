import { spawnSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { executable, startGateway } from './support/gateway.ts';

/** Runs with no variables, so that no real credential is within reach. */
const fleetform = (...words: string[]) =>
  spawnSync(process.execPath, [executable, ...words], { encoding: 'utf8', env: {}, timeout: 60_000 });

for (const [words, message] of [
  ['', /Usage/],
  ['launch', /unknown command/],
  ['serve --port many', /from 0 to 65535/],
  ['serve --config a.yaml --from-env', /cannot be used with/],
  ['serve --config absent.yaml', /absent.yaml: cannot be read/],
  ['serve --from-env', /no provider's variables are set/],
  ['serve --host 0.0.0.0 --port 0', /listens only on loopback/],
  ['token --config a.yaml --role admin', /viewer, proposer, editor/],
  ['token --config a.yaml --role viewer --ttl soon', /such as 90s/],
  ['token --config a.yaml --role viewer --scope a//b', /a scope is/],
] as const) {
  test(`"fleetform ${words}" exits with 2 and says why`, () => {
    const { status, stdout, stderr } = fleetform(...(words.match(/\S+/g) ?? []));
    expect({ status, stdout, stderr }).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
}

test('a printed token opens the gateway, which logs JSON and stops when asked', async () => {
  const auth = { mode: 'token', secret: 'a-signing-secret-for-tests-0123456789' };
  const gateway = await startGateway({
    config: { auth, connections: [{ id: 'demo', provider: 'spot', sandbox: true }] },
  });
  try {
    const flags = '--role viewer --scope demo --scope other/* --ttl 1h --subject portal'.split(' ');
    const token = fleetform('token', '--config', gateway.configFile, ...flags).stdout.trim();
    const reply = await fetch(`${gateway.url}/api/v1/session`, {
      headers: { Authorization: `Bearer ${token}` },
    });
    expect(await reply.json()).toMatchObject({
      subject: 'portal',
      role: 'viewer',
      scopes: ['demo', 'other/*'],
    });

    const second = fleetform(
      'serve',
      '--port',
      new URL(gateway.url).port,
      '--data',
      test.info().outputPath(),
    );
    expect([second.status, second.stderr]).toEqual([2, expect.stringContaining('Choose another --port')]);

    await gateway.halt('SIGTERM');
    const lines = () =>
      gateway
        .log()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    await expect.poll(() => lines().at(-1).msg).toBe('Stopped');
    expect(lines()).toContainEqual(
      expect.objectContaining({ requestId: reply.headers.get('X-Request-Id'), status: 200 }),
    );
  } finally {
    await gateway.stop();
  }
});
