import { expect, it, vi } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { TOY_CREDENTIAL } from '../testing/toy-provider.ts';
import { richToy, WEB, workbench } from '../work/writes/testing/workbench.ts';

const SCRIPT = 'curl https://example.com/join?key=4417';
const quoting = () => new ProviderError('invalid', `Cannot parse "${SCRIPT}".`);

it("leaves a resource's hidden values out of an error that background work meets", async () => {
  const { toy, services, request, save, logLines } = await workbench(richToy({ script: SCRIPT }));
  await save({ size: 6 });
  toy.changeElsewhere({ size: 7 });
  toy.beforeAnswer = (call) => call === 'read web' && Promise.reject(quoting());
  await services.estate.indexes[0].scheduler.run();
  await vi.waitFor(() => expect(logLines.join()).toContain('record a change made elsewhere'));
  await request('GET', `${WEB}/history`);
  expect(logLines.filter((line) => line.includes('Cannot parse \\"[hidden]\\"'))).toHaveLength(2);
  expect(logLines.join()).not.toContain('example.com/join');
});

it("leaves them out of an error that a write's listener meets", async () => {
  const { services, save, logLines } = await workbench();
  services.writer.onOutcome(() => Promise.reject(quoting()));
  await save({ script: SCRIPT });
  expect(logLines.join()).toContain('Cannot parse \\"[hidden]\\"');
  expect(logLines.join()).not.toContain('example.com/join');
});

it('removes a credential even from what was wrongly vouched for', async () => {
  const { log, logLines } = await workbench();
  log.warn({ said: `Bearer ${TOY_CREDENTIAL}` }, 'Careless');
  expect(JSON.parse(logLines.at(-1))).toMatchObject({ said: 'Bearer [hidden]', msg: 'Careless' });
});
