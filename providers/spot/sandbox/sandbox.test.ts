import { describe, expect, it } from 'vitest';
import { connectToSandbox } from '../../kit/imitation.ts';
import { createClient } from '../client.ts';
import { spot } from '../index.ts';
import { BILLING, open, SPARK, STOREFRONT } from '../testing/harness.ts';
import { CREDENTIALS, SANDBOX_URL } from './api.ts';

const clientOf = ({ fetch }, account = {}) =>
  createClient({ url: SANDBOX_URL, ...CREDENTIALS, ...account }, fetch);

describe('the sandbox', () => {
  it.each([
    [{ oceanId: 'o-a1c5e001' }, '/oceanId'],
    [{ strategy: { spotPercent: 1 } }, '/strategy/spotPercent'],
    [{ nodePoolProperties: { osType: 'Linux' } }, '/nodePoolProperties/osType'],
    [{ nodePoolProperties: { osDiskSizeGB: 30 } }, '/nodePoolProperties/osDiskSizeGB'],
    [{ vmSizes: { filters: { architectures: ['x86_64'] } } }, '/vmSizes/filters/architectures/0'],
  ])('refuses the update %j', async (virtualNodeGroup, path) => {
    const client = clientOf((await open(STOREFRONT)).sandbox);
    const request = client.request('PUT', ['ocean', 'azure', 'np', 'virtualNodeGroup', STOREFRONT[2]], {
      body: { virtualNodeGroup },
    });
    await expect(client.send(request)).rejects.toMatchObject({ failure: 'invalid', issues: [{ path }] });
  });

  it.each([
    [{ token: 'other' }, 'unauthenticated'],
    [{ accountId: 'act-other' }, 'forbidden'],
  ])('refuses the caller %j', async (account, failure) => {
    const client = clientOf((await open(STOREFRONT)).sandbox, account);
    await expect(client.list(['aws', 'ec2', 'group'])).rejects.toMatchObject({ failure });
  });

  it('simulates AWS filters', async () => {
    const client = clientOf((await open(SPARK)).sandbox);
    const path = ['ocean', 'aws', 'k8s', 'cluster', SPARK[1], 'instanceTypeFiltersSimulation'];
    const filters = { includeFamilies: ['R6*'], excludeFamilies: ['r6g*'], minVcpu: 8, maxVcpu: 8 };
    const { filteredInstanceTypes } = await client.ask(path, { body: { filters } });
    expect(filteredInstanceTypes).toContain('r6i.2xlarge');
    expect(filteredInstanceTypes.filter((type) => !/^r6[^g]\w*\.2xlarge$/.test(type))).toEqual([]);
  });

  it('returns scripts and secrets, but saves only that they are set', async () => {
    const { sandbox, save, read } = await open(BILLING);
    const userData = btoa('export KEY=planted');
    await save({
      '/compute/launchSpecification/userData': userData,
      '/thirdPartiesIntegration/nomad/aclToken': 'planted',
    });
    expect((await read()).document.compute.launchSpecification.userData).toBe(userData);
    expect(JSON.stringify(sandbox.store.state())).not.toMatch(new RegExp(`planted|${userData}`));

    const kinds = await connectToSandbox(spot, sandbox.store).kinds();
    const restarted = kinds.find(({ summary }) => summary.id === 'beanstalk-group');
    const { document } = await restarted.read('-', BILLING[2]);
    expect(atob(document.compute.launchSpecification.userData)).toMatch(/forgets/);
  });
});

describe('a group named for a fault', () => {
  const named = async (name: string) => {
    const group = await open(STOREFRONT);
    await group.save({ '/name': name });
    const failure = await group.save({ '/strategy/spotPercentage': 5 }).then(
      () => undefined,
      (error) => error,
    );
    return { failure, landed: (await group.read()).document.strategy.spotPercentage === 5 };
  };

  it.each([
    ['fault-refused', { failure: { issues: [{ path: '/strategy/spotPercentage' }] }, landed: false }],
    ['fault-ignored', { failure: undefined, landed: false }],
    ['fault-lost-reply', { failure: { outcomeUnknown: true }, landed: true }],
    ['fault-rate-limited', { failure: { retryAfterSeconds: 20 }, landed: false }],
    ['fault-no-permission', { failure: { message: expect.stringContaining('permission') }, landed: false }],
  ])('reproduces it: %s', async (name, outcome) => expect(await named(name)).toMatchObject(outcome));
});
