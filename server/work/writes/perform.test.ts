import { describe, expect, it } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { workbench, PLACE, WEB } from './testing/workbench.ts';

const lost = () => new ProviderError('timeout', 'No answer.', { outcomeUnknown: true });
const keyed = (name: string, size = 1) => ({
  body: { draft: { name, size } },
  headers: { 'Idempotency-Key': 'k' },
});

describe('a create', () => {
  it('is planned, then answered with the resource', async () => {
    const { request, history } = await workbench();
    const draft = { name: 'db', labels: { a: 'b' } };
    const plan = (await request('POST', `${PLACE}?dryRun=true`, { body: { draft } })).body;
    expect(plan).toMatchObject({ impact: 'new-nodes', consequences: { disruptive: false } });

    const reply = await request('POST', PLACE, {
      body: { draft, digest: plan.digest, note: 'For the database' },
    });
    expect(reply).toMatchObject({
      status: 201,
      body: { id: 'db', document: draft, write: { notApplied: [] } },
    });
    expect(reply.headers.get('Location')).toBe(`${PLACE}/db`);
    expect(await history(`${PLACE}/db`)).toMatchObject([
      { action: 'create', note: 'For the database', versions: ['after'] },
    ]);
  });

  it('happens once for one Idempotency-Key, however the repeats overlap', async () => {
    const { request, toy } = await workbench();
    const replies = await Promise.all([1, 2, 3].map(() => request('POST', PLACE, keyed('db'))));
    expect(replies.map(({ status, body }) => `${status} ${body.id}`)).toEqual(['201 db', '201 db', '201 db']);
    expect(toy.writes()).toEqual(['POST']);
    expect((await request('POST', PLACE, keyed('other'))).body.code).toBe('idempotency-key-reused');
  });

  it('frees the key after a refusal, and does not share it with another caller', async () => {
    const { request, token } = await workbench();
    expect((await request('POST', PLACE, keyed('db', 101))).status).toBe(422);
    expect((await request('POST', PLACE, keyed('db'))).status).toBe(201);
    expect((await request('POST', PLACE, { ...keyed('other'), token: await token() })).body.id).toBe('other');
  });

  it('is found, not repeated, after its answer was lost', async () => {
    const { request, toy } = await workbench();
    toy.intercept((deliver) => deliver().then(() => Promise.reject(lost())));
    expect((await request('POST', PLACE, keyed('db'))).body).toMatchObject({
      status: 504,
      code: 'outcome-unknown',
    });
    expect((await request('POST', PLACE, keyed('db'))).status).toBe(201);
    expect(toy.writes()).toEqual(['POST']);
  });

  it('is not repeated while it may yet land, nor mistaken for an older namesake', async () => {
    const { request, toy } = await workbench();
    const restore = toy.intercept(() => Promise.reject(lost()));
    await request('POST', PLACE, keyed('web'));
    restore();
    expect((await request('POST', PLACE, keyed('web'))).body.code).toBe('outcome-unknown');
    expect(toy.writes()).toEqual([]);
  });
});

describe('a delete', () => {
  it("is reviewed with the adapter's effect, and unknown without one", async () => {
    const { request, toy } = await workbench();
    const review = async () => (await request('DELETE', `${WEB}?dryRun=true`)).body;
    expect(await review()).toMatchObject({ impact: 'unknown', consequences: { disruptive: true } });

    const plain = { ...toy.kind };
    toy.kind.prepareDelete = async (...given) => ({
      ...(await plain.prepareDelete(...given)),
      effect: { impact: 'replaces-nodes' },
    });
    expect((await review()).consequences).toMatchObject({
      sentence: 'Removes 1 of 1 node',
      nodes: { names: ['web-1'] },
    });
    expect(toy.writes()).toEqual([]);
  });

  it('answers 204, and leaves the list at once', async () => {
    const { request } = await workbench();
    expect((await request('DELETE', WEB, { body: { options: { drain: true } } })).status).toBe(204);
    expect((await request('GET', '/api/v1/resources')).body.items).toEqual([]);
    expect((await request('DELETE', WEB)).status).toBe(404);
  });

  it('answers 202 while the provider is still deleting', async () => {
    const { request, toy } = await workbench();
    toy.intercept(async () => {
      toy.web().status = { state: 'deleting', label: 'Deleting' };
      return { pending: true };
    });
    expect((await request('DELETE', WEB)).status).toBe(202);
    expect((await request('GET', '/api/v1/resources')).body.items[0].status.state).toBe('deleting');
  });

  it.each([{ drian: true }, { drain: 'yes' }])('is refused with the options %j', async (options) => {
    const { request, toy } = await workbench();
    const { status, body } = await request('DELETE', WEB, { body: { options } });
    expect([status, body.issues[0].path, toy.writes()]).toEqual([
      422,
      `/options/${Object.keys(options)[0]}`,
      [],
    ]);
  });

  it('is stopped by its digest when the resource changed after the review', async () => {
    const { request, toy } = await workbench();
    const { digest } = (await request('DELETE', `${WEB}?dryRun=true`)).body;
    toy.changeElsewhere({ size: 50 });
    expect((await request('DELETE', WEB, { body: { digest } })).body.code).toBe('plan-changed');
  });
});

describe('an action', () => {
  const ROLL = `${WEB}/actions/roll`;

  it('is planned, run once for its key, and recorded with its parameters', async () => {
    const { request, toy, history } = await workbench();
    const call = { body: { parameters: { gently: true } }, headers: { 'Idempotency-Key': 'k' } };
    expect((await request('POST', `${ROLL}?dryRun=true`, call)).body.impact).toBe('replaces-nodes');
    for (const _ of [1, 2]) expect((await request('POST', ROLL, call)).body).toEqual({ message: 'Rolling.' });
    expect(toy.writes()).toEqual(['POST']);
    expect(await history()).toMatchObject([
      { action: 'roll', outcome: 'succeeded', parameters: { gently: true } },
    ]);
  });

  it('is refused with wrong parameters, by another name, or while it is denied', async () => {
    const { request, toy } = await workbench();
    expect((await request('POST', ROLL, { body: { parameters: { gently: 1 } } })).status).toBe(422);
    expect((await request('POST', `${WEB}/actions/constructor`)).status).toBe(404);
    const { actions } = await toy.kind.describe();
    toy.kind.activity = async () => ({
      operations: [],
      actions: [{ ...actions[0]!, denied: 'A roll is running.' }],
    });
    expect((await request('POST', ROLL)).body).toMatchObject({ status: 409, detail: 'A roll is running.' });
    expect(toy.writes()).toEqual([]);
  });

  it.each([lost(), new ProviderError('bad-reply', 'Not JSON.'), new TypeError('id is undefined')])(
    'is not retried after %s, and its outcome is unknown',
    async (error) => {
      const { request, toy, history } = await workbench();
      toy.intercept((deliver) => deliver().then(() => Promise.reject(error)));
      expect((await request('POST', ROLL)).body.code).toBe('outcome-unknown');
      expect([toy.writes(), (await history())[0].outcome]).toEqual([['POST'], 'unknown']);
    },
  );
});
