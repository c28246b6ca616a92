import { describe, expect, it } from 'vitest';
import { createClient } from './client.ts';
import { spot } from './index.ts';

function answering(reply: () => Response) {
  const calls: Request[] = [];
  const account = { url: 'http://127.0.0.1:1', token: 'the-token', accountId: 'act-1' };
  const client = createClient(account, async (input, init) => {
    calls.push(new Request(input, init));
    return reply();
  });
  return { client, calls, write: () => client.send(client.request('PUT', ['x'], { body: {} })) };
}

const refusing = (...errors) => answering(() => Response.json({ response: { errors } }, { status: 400 }));
const giving = (...items) => answering(() => Response.json({ response: { items } }));

describe('the client', () => {
  it('sends the token and the account, and keeps an id within its segment', async () => {
    const { client, calls } = giving({ id: 'a' });
    await client.get(['group', 'a/../b?c']);
    expect(calls[0].url).toBe('http://127.0.0.1:1/group/a%2F..%2Fb%3Fc?accountId=act-1');
    expect(calls[0].headers.get('Authorization')).toBe('Bearer the-token');
  });

  it('reads items with and without a wrapper', async () => {
    const { client } = giving({ cluster: { id: 'a' } }, { group: { id: 'b' } }, { id: 'c' });
    expect(await client.list(['x'])).toEqual([{ id: 'a' }, { id: 'b' }, { id: 'c' }]);
  });

  it('reads a list of rolls without its outer part', async () => {
    const { client } = answering(() => Response.json({ kind: 'roll', items: [{ id: 'a' }] }));
    expect(await client.list(['x', 'roll'])).toEqual([{ id: 'a' }]);
  });

  it('does not take a page of HTML for an empty list', async () => {
    const { client } = answering(() => new Response('<html>Sign in</html>'));
    await expect(client.list(['x'])).rejects.toMatchObject({ failure: 'bad-reply' });
  });

  it("does not take a page of HTML for a write's success", async () => {
    const { write } = answering(() => new Response('<html>Sign in</html>'));
    await expect(write()).rejects.toMatchObject({ failure: 'bad-reply', outcomeUnknown: true });
  });

  it('calls the outcome unknown when a create names nothing', async () => {
    const { client } = giving();
    await expect(client.create(client.request('POST', ['x']))).rejects.toMatchObject({
      outcomeUnknown: true,
    });
  });

  it("sends nothing more until Spot's reset time has passed", async () => {
    const { write, calls } = answering(() =>
      Response.json(
        { response: { data: 'Slow down' } },
        { status: 429, headers: { 'X-RateLimit-Reset': '42' } },
      ),
    );
    await expect(write()).rejects.toMatchObject({ failure: 'rate-limited', retryAfterSeconds: 42 });
    await expect(write()).rejects.toMatchObject({ failure: 'rate-limited' });
    expect(calls).toHaveLength(1);
  });
});

it('a 429 for one group holds back that route and verb for every group, and no other', async () => {
  const { client, calls } = answering(
    () => new Response('', { status: 429, headers: { 'X-RateLimit-Reset': '42' } }),
  );
  const sent = async (method, path) => {
    const before = calls.length;
    await client.send(client.request(method, `aws/ec2/group/${path}`.split('/'))).catch(() => {});
    return calls.length > before;
  };
  expect(await sent('GET', 'sig-1')).toBe(true);
  expect(await sent('GET', 'opaque')).toBe(false);
  expect(await sent('PUT', 'sig-2')).toBe(true);
  expect(await sent('GET', 'beanstalk/import')).toBe(true);
  expect(await sent('PUT', 'sig-1/roll/sbgd-1')).toBe(true);
  expect(await sent('PUT', 'sig-2/roll/sbgd-2')).toBe(false);
  expect(await sent('PUT', 'sig-2/roll')).toBe(true);
});

describe('a refusal', () => {
  it.each([
    'CANT_GET_OCEAN_LAUNCH_SPEC',
    'CANT_GET_OCEAN_ECS_LAUNCH_SPEC',
    'CLUSTER_DOESNT_EXIST',
    'GROUP_DOESNT_EXIST',
  ])('with 400 and %s is "not found"', (code) =>
    expect(refusing({ code, message: 'Gone' }).write()).rejects.toMatchObject({ failure: 'not-found' }),
  );

  it.each([
    ['body:group.capacity.minimum', '/capacity/minimum'],
    ['body:launchSpec.taints[1].key', '/taints/1/key'],
    ['body:launchSpec.labels.0.key', '/labels/0/key'],
    ['body:virtualNodeGroup.labels.example.com/team', '/labels/example.com~1team'],
    ['body:batchSizePercentage', '/batchSizePercentage'],
    ['body:launchSpec', ''],
    ['query:accountId', ''],
  ])('of %s is shown at "%s"', (field, path) =>
    expect(refusing({ code: 'ValidationError', message: 'No', field }).write()).rejects.toMatchObject({
      failure: 'invalid',
      issues: [{ path, message: 'No', severity: 'error' }],
    }),
  );

  it('without a code mentions permissions', () =>
    expect(refusing({ code: '', message: 'Unknown error' }).write()).rejects.toThrow(/write permission/));

  it.each([
    [401, '', 'unauthenticated'],
    [403, '<html><title>Denied</title></html>', 'forbidden'],
    [400, '{"response":{}}', 'invalid'],
    [502, '', 'bad-reply'],
  ])('with status %i and the body "%s" is %s', (status, body, failure) =>
    expect(answering(() => new Response(body, { status })).write()).rejects.toMatchObject({ failure }),
  );
});

it("takes its settings from Spot's own variables, both or neither", () => {
  expect(spot.fromEnvironment({})).toBeUndefined();
  expect(() => spot.fromEnvironment({ SPOTINST_TOKEN: 't' })).toThrow(/SPOTINST_ACCOUNT/);
  expect(spot.fromEnvironment({ SPOTINST_TOKEN: 't', SPOTINST_ACCOUNT: 'act-1' })).toEqual({
    credentials: { token: 't', accountId: 'act-1' },
  });
});
