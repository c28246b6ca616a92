import { describe, expect, it } from 'vitest';
import { getAt } from '#core/pointer.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { beanstalkSchema } from '../schemas/beanstalk/index.ts';
import { BILLING, edited, open, urlTo } from '../testing/harness.ts';

const TOKEN = '/thirdPartiesIntegration/jenkins/connectionMethod/jnlp/token';
const SOURCE = { region: 'eu-west-1', environmentName: 'partner-api' };
const bare = {
  name: 'partners',
  region: 'eu-west-1',
  thirdPartiesIntegration: { elasticBeanstalk: { environmentId: 'e-partner001' } },
};

describe('a Beanstalk group', () => {
  it('is only an Elastigroup that has the integration', async () => {
    const { kind } = await open(BILLING);
    expect((await kind.list('-')).map(({ name }) => name)).toEqual(['billing-portal']);
    await expect(kind.read('-', 'sig-c1c1c101')).rejects.toMatchObject({ failure: 'not-found' });
  });

  it("is created from the user's draft with the secrets that the browser never saw", async () => {
    const { kind } = await open(BILLING);
    const imported = await kind.start('-', 'environment', SOURCE);
    const edits = {
      '/name': 'partners',
      '/capacity/minimum': 0,
      '/compute/instanceTypes/spot': ['c5.large'],
    };
    const draft = edited(redactDocument(beanstalkSchema, imported, 'secrets').document, edits);
    expect(getAt(draft, TOKEN)).toBeUndefined();

    const write = await kind.prepareCreate('-', draft, {});
    expect(write.request).toEqual({
      method: 'POST',
      url: urlTo('/aws/ec2/group'),
      body: { group: edited(imported, edits) },
    });
    expect(write).toMatchObject({ issues: [], effect: { impact: 'replaces-nodes' } });
    expect((await kind.read('-', (await write.send()).id)).document).toEqual(edited(imported, edits));
  });

  it('names what the import fills in, and drops what the draft clears or displaces', async () => {
    const { kind } = await open(BILLING);
    const resourceRequirements = { requiredVCpu: { minimum: 2 }, requiredMemory: { minimum: 4 } };
    const draft = { ...bare, strategy: { risk: null }, compute: { instanceTypes: { resourceRequirements } } };
    const { request, issues } = await kind.prepareCreate('-', draft, {});
    expect(request.body.group.compute.instanceTypes).toEqual({ ondemand: 'm5.large', resourceRequirements });
    expect(request.body.group.strategy).not.toHaveProperty('risk');
    expect(issues).toContainEqual(expect.objectContaining({ path: '/capacity', severity: 'warning' }));
  });

  it('is imported by id when both id and name are given, and not at all without either', async () => {
    const { kind, sandbox } = await open(BILLING);
    await kind.start('-', 'environment', { ...SOURCE, environmentId: 'e-partner001' });
    expect(sandbox.requests.at(-1).url).toBe(
      urlTo('/aws/ec2/group/beanstalk/import', '&region=eu-west-1&environmentId=e-partner001'),
    );
    await expect(kind.start('-', 'environment', { region: 'eu-west-1' })).rejects.toMatchObject({
      failure: 'invalid',
    });
  });

  it.each([
    [{}, true],
    [{ rollbackToAsg: false }, false],
  ])('is deleted with the options %j as rollback: %s', async (options, rollbackToAsg) => {
    expect((await (await open(BILLING)).remove(options)).body).toEqual({ beanstalk: { rollbackToAsg } });
  });

  it('tells spot instances from on-demand ones', async () => {
    const nodes = await (await open(BILLING)).nodes();
    expect(nodes.map(({ lifecycle }) => lifecycle)).toEqual(['spot', 'spot', 'spot', 'on-demand']);
  });

  it('goes into maintenance and out again, one step at a time', async () => {
    const { act, read, activity } = await open(BILLING);
    const allowed = async () =>
      (await activity()).actions.filter(({ denied }) => !denied).map(({ name }) => name);
    expect(await allowed()).toEqual(['roll', 'start-maintenance', 'reimport']);
    await expect(act('finish-maintenance')).rejects.toThrow('not in maintenance');

    expect(await act('start-maintenance')).toEqual({
      method: 'PUT',
      url: urlTo('/aws/ec2/group/sig-be4a5701/beanstalk/maintenance/start'),
    });
    expect((await read()).status.label).toBe('In maintenance');
    expect(await allowed()).toEqual(['roll', 'finish-maintenance']);

    await act('finish-maintenance');
    expect((await read()).status.label).toBe('Active');
    expect((await activity()).operations).toMatchObject([{ state: 'running' }]);
  });

  it('hides every credential of its other integrations, and its scripts from viewers', () => {
    const secret = 'planted';
    const tlsConfig = { privateKey: secret };
    const thirdPartiesIntegration = {
      rancher: { accessKey: secret, secretKey: secret },
      nomad: { aclToken: secret, tlsConfig },
      dockerSwarm: { autoScale: { tlsConfig } },
      jenkins: { connectionMethod: { jnlp: { password: secret, token: secret } } },
    };
    const compute = { launchSpecification: { userData: secret, shutdownScript: secret } };
    expect(
      JSON.stringify(redactDocument(beanstalkSchema, { thirdPartiesIntegration }, 'secrets').document),
    ).not.toContain(secret);
    expect(JSON.stringify(redactDocument(beanstalkSchema, { compute }, 'sensitive').document)).not.toContain(
      secret,
    );
  });
});
