import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { connectToSandbox } from '../kit/imitation.ts';
import { spot } from './index.ts';
import { operationOf, whyBusy } from './rolls.ts';
import { BATCH_MS } from './sandbox/progress.ts';
import {
  BILLING,
  DASHBOARDS,
  open,
  ORDER_QUEUE,
  SEARCH,
  SPARK,
  STOREFRONT,
  urlTo,
} from './testing/harness.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());
const passBatches = (count: number) => vi.setSystemTime(Date.now() + count * BATCH_MS);

const scoped = ([, , id], more) => ({ roll: { batchSizePercentage: 20, ...more, launchSpecIds: [id] } });

describe('a roll', () => {
  it.each([
    [
      STOREFRONT,
      'POST',
      '/ocean/azure/np/cluster/o-a1c5e001/roll',
      { batchSizePercentage: 20, respectPdb: true, vngIds: [STOREFRONT[2]] },
    ],
    [SPARK, 'POST', '/ocean/aws/k8s/cluster/o-e45a0001/roll', scoped(SPARK, { respectPdb: true })],
    [DASHBOARDS, 'POST', '/ocean/gcp/k8s/cluster/o-9ce00001/roll', scoped(DASHBOARDS, { respectPdb: true })],
    [ORDER_QUEUE, 'POST', '/ocean/aws/ecs/cluster/o-ec5a0001/roll', scoped(ORDER_QUEUE, {})],
    [BILLING, 'PUT', '/aws/ec2/group/sig-be4a5701/roll', { batchSizePercentage: 20, gracePeriod: 300 }],
  ])('is scoped to its group and respects budgets: %s', async (group, method, path, body) => {
    expect(await (await open(group)).act('roll')).toEqual({ method, url: urlTo(path), body });
  });

  it('takes settings from its parameters, but never a scope', async () => {
    const { act } = await open(STOREFRONT);
    const { body } = await act('roll', {
      respectPdb: false,
      batchSizePercentage: 50,
      vngIds: [],
      nodeNames: ['x'],
    });
    expect(body).toEqual({ respectPdb: false, batchSizePercentage: 50, vngIds: [STOREFRONT[2]] });
  });

  it('advances by batch and replaces the nodes of its group alone', async () => {
    const group = await open(STOREFRONT);
    const other = await open(SEARCH, group.sandbox);
    const [before, otherBefore] = [await group.nodes(), await other.nodes()];
    await group.act('roll');
    passBatches(2);
    const [running] = (await group.activity()).operations;
    expect(running).toMatchObject({ state: 'running', detail: 'Batch 3 of 5', percent: 40 });
    expect(running.steps.filter(({ state }) => state === 'Replaced')).toHaveLength(4);
    passBatches(3);
    expect((await group.activity()).operations).toMatchObject([{ state: 'succeeded', percent: 100 }]);
    expect((await group.nodes()).filter(({ name }) => before.some((old) => old.name === name))).toEqual([]);
    expect(await other.nodes()).toEqual(otherBefore);
  });

  it.each([STOREFRONT, SPARK, DASHBOARDS, ORDER_QUEUE, BILLING])(
    'of kind %s can be stopped',
    async (...address) => {
      const group = await open(address);
      await group.act('roll');
      const [{ stop }] = (await group.activity()).operations;
      await group.act(stop.action, stop.parameters);
      passBatches(9);
      expect((await group.activity()).operations).toMatchObject([{ state: 'stopped', percent: 0 }]);
    },
  );

  it('that is running is explained to the other groups, which cannot stop it', async () => {
    const group = await open(STOREFRONT);
    const other = await open(SEARCH, group.sandbox);
    await group.act('roll');
    expect(await other.activity()).toMatchObject({
      actions: [{ name: 'roll', denied: expect.stringMatching(/already running.*batch 1 of 5/) }],
      operations: [],
    });
    await expect(other.act('roll')).rejects.toMatchObject({ failure: 'conflict' });
    const [{ stop }] = (await group.activity()).operations;
    await expect(other.act(stop.action, stop.parameters)).rejects.toMatchObject({ failure: 'conflict' });
    expect(group.sandbox.requests.filter(({ method }) => method !== 'GET')).toHaveLength(1);
  });

  it('that another one overtakes is explained, and not sent again', async () => {
    const group = await open(SPARK);
    const late = await group.kind.prepareAction(await group.read(), 'roll', {});
    await group.act('roll');
    await expect(late.send()).rejects.toThrow(/already running/);
    expect(group.sandbox.requests.filter(({ method }) => method === 'POST')).toHaveLength(2);
  });

  it('on AKS is recognised by its nodes after a restart', async () => {
    const group = await open(STOREFRONT);
    await group.act('roll');
    const [restarted] = await connectToSandbox(spot, group.sandbox.store).kinds();
    expect((await restarted.activity(await group.read())).operations).toMatchObject([{ state: 'running' }]);
  });

  it('of the whole cluster is shown, but is not for one group to stop', async () => {
    const group = await open(SPARK);
    await group.sandbox.fetch(urlTo('/ocean/aws/k8s/cluster/o-e45a0001/roll'), {
      method: 'POST',
      headers: { Authorization: `Bearer ${spot.sandbox.settings.credentials.token}` },
      body: '{"roll":{}}',
    });
    expect((await group.activity()).operations).toMatchObject([
      { title: 'Roll of the whole cluster', stop: undefined },
    ]);
  });

  it('of the group named for it fails', async () => {
    const group = await open(['aks-vng', 'o-a1c5e002', 'vng-fa017004']);
    await group.act('roll');
    passBatches(2);
    expect((await group.activity()).operations).toMatchObject([{ state: 'failed', percent: 50 }]);
  });

  it.each([
    ['STARTING', 'running'],
    ['finished', 'succeeded'],
    ['PARTLY_COMPLETED', 'failed'],
    ['PARTIALLY_COMPLETED', 'failed'],
  ])('with the status %s is %s', (status, state) => expect(operationOf({ status }).state).toBe(state));
});

it('a status that is new to us is shown, and blocks no further roll', () => {
  const roll = { id: 'scr-1', status: 'TIMED_OUT' };
  expect(operationOf(roll).detail).toBe('Spot reports "Timed out"');
  expect(whyBusy([roll], 'cluster')).toBeUndefined();
  expect(whyBusy([roll, { id: 'scr-2', status: 'starting' }], 'cluster')).toContain('scr-2');
});
