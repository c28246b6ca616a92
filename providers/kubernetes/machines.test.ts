import { expect, it } from 'vitest';
import { reportOn, triedFixes, typesIn } from '../catalog/testing/match.ts';
import { nodePoolMachines } from './machines.ts';

const REQUIREMENTS = '/spec/template/spec/requirements';
const aws = (name, operator, ...values) => ({ key: `karpenter.k8s.aws/instance-${name}`, operator, values });
const allow = (key, ...values) => ({ key, operator: 'In', values });
const pool = (requirements, more) => ({
  spec: { template: { spec: { requirements, ...more } }, limits: { cpu: '1k' } },
});
const queryOf = (document, nodes = []) => nodePoolMachines(document, async () => nodes);

it('applies every operator', async () => {
  const query = await queryOf(
    pool([
      aws('category', 'In', 'c', 'g'),
      aws('generation', 'Gt', '4'),
      aws('generation', 'Lte', '5'),
      aws('cpu', 'Lt', '8'),
      aws('memory', 'Gte', '8192'),
      aws('family', 'NotIn', 'c5d', 'c5ad'),
      aws('gpu-name', 'DoesNotExist'),
      aws('size', 'Exists'),
    ]),
  );
  expect(typesIn(query).toSorted()).toEqual(['c5.xlarge', 'c5a.xlarge', 'c5n.xlarge']);
  expect(query.limit.amount).toBe(1000);
});

it('marks the requirements that clash, and fixes a strict bound', async () => {
  const draft = pool([
    allow('kubernetes.io/arch', 'amd64'),
    aws('family', 'In', 'c5a'),
    aws('cpu', 'Gt', '96'),
  ]);
  expect(reportOn(await queryOf(draft)).reasons[0].paths).toEqual([`${REQUIREMENTS}/1`, `${REQUIREMENTS}/2`]);
  const fixes = await triedFixes(draft, queryOf);
  expect(fixes[0]).toEqual({ label: 'Lower minimum vCPUs to 96', promised: 1, matched: 1 });
  expect(fixes.map(({ matched }) => matched)).toEqual(fixes.map(({ promised }) => promised));
});

it('counts options for a key whether or not the pool has a requirement for it', async () => {
  const { options } = reportOn(await queryOf(pool([aws('family', 'In', 'm5a')])));
  expect(options[`${REQUIREMENTS}#kubernetes.io/arch`]).toMatchObject({
    amd64: { count: 8 },
    arm64: { count: 0 },
  });
  expect(options[`${REQUIREMENTS}#karpenter.k8s.aws/instance-family`].t3).toEqual({ count: 7 });
});

it('takes reserved capacity as on-demand, and keeps it when spot is allowed', async () => {
  const { savings } = reportOn(await queryOf(pool([allow('karpenter.sh/capacity-type', 'reserved')])));
  expect(savings[0].edits).toEqual([{ path: `${REQUIREMENTS}/0/values`, value: ['spot', 'reserved'] }]);
});

it("names what it cannot apply, and passes over the user's own labels", async () => {
  const query = await queryOf(
    pool([
      aws('ebs-bandwidth', 'Gt', '5000'),
      allow('example.com/team', 'a'),
      allow('kubernetes.io/os', 'linux'),
      7,
    ]),
  );
  expect(query.notApplied).toEqual([
    { path: `${REQUIREMENTS}/0`, title: 'karpenter.k8s.aws/instance-ebs-bandwidth' },
  ]);
});

it('takes the region from its nodes or its zones, else leaves the choice open', async () => {
  const nodes = [{ name: 'a', labels: {}, zone: 'us-east-2b' }];
  const zoned = pool([allow('topology.kubernetes.io/zone', 'eu-west-1a')]);
  expect((await queryOf(zoned)).location).toEqual({ region: 'eu-west-1', source: 'its zones' });
  expect((await queryOf(pool([]), nodes)).location).toEqual({ region: 'us-east-2', source: 'its nodes' });
  expect(reportOn(await queryOf(pool([]))).location.choices).toHaveLength(18);
});

it('follows the node class to its cloud, and has no answer for one that it does not know', async () => {
  const on = (group) => queryOf(pool([], { nodeClassRef: { group } }));
  expect((await on('karpenter.azure.com')).clouds).toEqual(['azure']);
  expect(await on('karpenter.kwok.sh')).toBeUndefined();
});
