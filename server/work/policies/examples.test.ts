import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { getAt } from '#core/pointer.ts';
import { edited, POOLS, type Edits } from '#providers/kubernetes/testing/adapter.ts';
import { gatewayForTest } from '#server/testing/gateway.ts';

const page = readFileSync(new URL('../../../docs/policies.md', import.meta.url), 'utf8');
const documented = [...page.matchAll(/```yaml\n([^]*?)```/g)].flatMap(([, text]) => parse(text!).policies);

const REQUIREMENTS = '/spec/template/spec/requirements';
const CPU = '/spec/limits/cpu';

/** Two sandbox clusters under the page's policy of that name. */
async function under(name: string) {
  const policy = documented.find((each) => each.name === name);
  const connections = [
    { id: 'prod', provider: 'kubernetes', sandbox: true, labels: { env: 'prod', team: 'shop' } },
    { id: 'lab', provider: 'kubernetes', sandbox: true },
  ];
  const gateway = await gatewayForTest({ config: { connections, policies: [policy] } });
  const place = (connection = 'prod') => `/api/v1/resources/${connection}/${POOLS}/-`;
  const read = (connection?: string) => gateway.request('GET', `${place(connection)}/general`);
  const base = (await read()).body.document;

  /** `written`, or the refusal's code. Either is checked against what the provider then holds. */
  async function save(edits: Edits, { connection = 'prod', subject = 'platform@example.com' } = {}) {
    const before = (await read(connection)).body.document;
    const draft = edited(before, edits);
    const { status, body } = await gateway.request('PUT', `${place(connection)}/general`, {
      body: { base: before, draft },
      token: await gateway.token({ subject }),
    });
    expect((await read(connection)).body.document).toEqual(status === 200 ? draft : before);
    if (status === 200) return 'written';
    // No `reason`: the rule said no, and did not merely fail.
    expect(body.policies, body.detail).toEqual([
      { name, outcome: policy.otherwise, message: policy.message },
    ]);
    return body.code;
  }
  const outcome = ({ status, body }) => (status < 300 ? 'written' : body.code);
  return {
    base,
    read,
    save,
    create: async (edits: Edits) => {
      const draft = edited(base, { '/metadata': { name: 'another' }, ...edits });
      return outcome(await gateway.request('POST', place(), { body: { draft } }));
    },
    remove: async (subject = 'platform@example.com') =>
      outcome(
        await gateway.request('DELETE', `${place()}/general`, { token: await gateway.token({ subject }) }),
      ),
    plan: async (edits: Edits) =>
      (
        await gateway.request('PUT', `${place()}/general?dryRun=true`, {
          body: { base, draft: edited(base, edits) },
        })
      ).body,
  };
}

describe('the documented policies', () => {
  test('are the ones tried here', () => {
    expect(documented.map(({ name }) => name)).toEqual([
      'small-steps',
      'pools-have-limits',
      'gpus-have-limits',
      'production-nodes',
      'shop-team-limit',
      'delete-freeze',
    ]);
  });

  test('small steps', async () => {
    const { plan, save } = await under('small-steps');
    const many = Object.fromEntries(
      Array.from({ length: 11 }, (_, key) => [`/spec/limits/example.com~1${key}`, '1']),
    );
    expect((await plan({ [CPU]: '7' })).policies).toEqual([]);
    expect((await plan(many)).policies).toMatchObject([{ name: 'small-steps', outcome: 'warn' }]);
    expect(await save(many)).toBe('written');
  });

  test('pools have limits', async () => {
    const { save, create, remove } = await under('pools-have-limits');
    expect(await save({ '/spec/limits': undefined })).toBe('policy-denied');
    expect(await save({ '/spec/limits': {} })).toBe('policy-denied');
    expect(await create({ '/spec/limits': undefined })).toBe('policy-denied');
    expect(await save({ [CPU]: '64' })).toBe('written');
    expect(await create({})).toBe('written');
    expect(await remove()).toBe('written');
  });

  test('no GPU without a limit', async () => {
    const { base, save, remove } = await under('gpus-have-limits');
    const others = (getAt(base, REQUIREMENTS) as { key: string }[]).filter(
      ({ key }) => !key.includes('/instance-'),
    );
    const asking = (key: string, operator: string, values?: string[]) => ({
      [REQUIREMENTS]: [...others, { key, operator, ...(values && { values }) }],
    });
    const family = (...values: string[]) => asking('karpenter.k8s.aws/instance-family', 'In', values);
    expect(await save(family('m7i', 'g5'))).toBe('policy-denied');
    expect(await save(asking('karpenter.k8s.aws/instance-category', 'In', ['p']))).toBe('policy-denied');
    expect(await save(asking('node.kubernetes.io/instance-type', 'In', ['g6.xlarge']))).toBe('policy-denied');
    expect(await save(asking('karpenter.k8s.aws/instance-gpu-count', 'Gt', ['0']))).toBe('policy-denied');
    expect(await save(family('m7g', 'c7g'))).toBe('written');
    expect(await save(asking('karpenter.k8s.aws/instance-gpu-count', 'DoesNotExist'))).toBe('written');
    expect(await save({ ...family('g5'), '/spec/limits/nvidia.com~1gpu': '8' })).toBe('written');
    expect(await save({ '/spec/limits': undefined })).toBe('policy-denied');
    expect(await remove()).toBe('written');
  });

  test('replacing production nodes needs approval', async () => {
    const { save, create, remove } = await under('production-nodes');
    const tainted = { '/spec/template/spec/taints': [{ key: 'dedicated', effect: 'NoSchedule' }] };
    expect(await save(tainted)).toBe('approval-required');
    expect(await remove()).toBe('approval-required');
    expect(await save({ [CPU]: '999' })).toBe('written');
    expect(await save(tainted, { connection: 'lab' })).toBe('written');
    const unused = { key: 'node.kubernetes.io/instance-type', operator: 'NotIn', values: ['c7i.metal-48xl'] };
    expect(await save({ [`${REQUIREMENTS}/4`]: unused })).toBe('written');
    expect(await create({})).toBe('written');
  });

  test('a team may change only its own limit, up to a ceiling', async () => {
    const { save, remove } = await under('shop-team-limit');
    const subject = 'oncall@shop.example.com';
    expect(await save({ [CPU]: '500' }, { subject })).toBe('written');
    expect(await save({ [CPU]: 120 }, { subject })).toBe('written');
    expect(await save({ [CPU]: '501' }, { subject })).toBe('policy-denied');
    expect(await save({ [CPU]: '1k' }, { subject })).toBe('policy-denied');
    expect(await save({ [CPU]: undefined }, { subject })).toBe('policy-denied');
    expect(await save({ '/spec/limits': undefined }, { subject })).toBe('policy-denied');
    expect(await save({ [CPU]: '100', '/spec/weight': 99 }, { subject })).toBe('policy-denied');
    expect(await save({ [CPU]: '100' }, { subject, connection: 'lab' })).toBe('policy-denied');
    expect(await remove(subject)).toBe('policy-denied');
    expect(await save({ [CPU]: '1k', '/spec/weight': 99 })).toBe('written');
  });

  test('a freeze on deletes', async () => {
    const { save, create, remove, read } = await under('delete-freeze');
    expect(await remove()).toBe('policy-denied');
    expect((await read()).body.status.state).not.toBe('deleting');
    expect(await save({ [CPU]: '64' })).toBe('written');
    expect(await create({})).toBe('written');
  });
});
