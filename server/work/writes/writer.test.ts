import { expect, it } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { richToy, workbench } from './testing/workbench.ts';

const target = { connection: 'toy', kind: 'pool', parent: 'east', id: 'web' };
const actor = (role, scope = [null]) =>
  ({ subject: 'worker', via: 'token', grants: [{ role, scope }] }) as const;

it('plans and applies a request that was stored as JSON, and announces the outcome', async () => {
  const { services, base, toy, history } = await workbench();
  const outcomes = [];
  services.writer.onOutcome(async (outcome) => void outcomes.push(outcome));
  const request = JSON.parse(JSON.stringify({ type: 'update', target, base, draft: { ...base, size: 6 } }));

  const { digest, changes } = await services.writer.plan(actor('editor'), request);
  expect([changes, toy.writes(), outcomes]).toMatchObject([[{ path: '/size' }], [], []]);
  await services.writer.apply(actor('editor'), { ...request, digest });
  expect(outcomes).toMatchObject([{ entry: { outcome: 'succeeded' }, resource: { document: { size: 6 } } }]);
  expect(await history()).toMatchObject([{ actor: 'worker' }]);
  expect(services.estate.indexed(target)?.stored.document.size).toBe(6);
});

it.each(['plan', 'apply'])('%s checks access itself', async (step) => {
  const { services, toy } = await workbench();
  for (const who of [actor('viewer'), actor('editor', ['other'])])
    await expect(services.writer[step](who, { type: 'delete', target })).rejects.toMatchObject({
      code: 'forbidden',
    });
  expect(toy.writes()).toEqual([]);
});

it('fails with a typed error that repeats no secret', async () => {
  const { services, base, toy } = await workbench(richToy({ cloud: { enabled: true } }));
  toy.intercept(() => Promise.reject(new ProviderError('invalid', 'The key hunter-42 is wrong.')));
  const draft = { ...base, cloud: { enabled: true, apiKey: 'hunter-42' } };
  const error = await services.writer
    .apply(actor('editor'), { type: 'update', target, base, draft })
    .catch((e) => e);
  const message = 'The key [hidden] is wrong.';
  expect(error).toMatchObject({ code: 'invalid', message, details: { issues: [{ message }] } });
  expect(error.cause).toBeUndefined();
});

it('answers although a listener fails', async () => {
  const { services, toy } = await workbench();
  services.writer.onOutcome(() => Promise.reject(new Error('Down.')));
  expect(await services.writer.apply(actor('editor'), { type: 'delete', target })).toEqual({
    pending: false,
  });
  expect(toy.items).toEqual([]);
});
