import { describe, expect, it } from 'vitest';
import { evaluate } from '#core/machines/outcome.ts';
import { report } from '#core/machines/report.ts';
import { buildCatalog } from '../catalog/testing/catalog.ts';
import { cloudPrices } from '../catalog/lists.ts';
import { reportOn, triedFixes, typesIn } from '../catalog/testing/match.ts';
import { nodePoolMachines } from './machines.ts';

const REQUIREMENTS = '/spec/template/spec/requirements';
const ZONE = 'topology.kubernetes.io/zone';
const on = (key, operator, ...values) => ({ key, operator, values });
const aws = (name, ...rest) => on(`karpenter.k8s.aws/instance-${name}`, ...rest);
const pool = (requirements, limits = {}, labels = {}) => ({
  spec: { template: { metadata: { labels }, spec: { requirements } }, limits },
});
const queryOf = (document) =>
  nodePoolMachines(document, async () => [{ name: 'a', labels: {}, zone: 'us-east-1a' }]);
const answerTo = async (...parts) => reportOn(await queryOf(pool(...parts)));
const familiesFor = async (...parts) =>
  [...new Set((await answerTo(...parts)).items.map(({ family }) => family))].toSorted(
    (a: string, b: string) => a.localeCompare(b),
  );

describe('hardware', () => {
  it('finds no local NVMe in families that have none, and marks both requirements', async () => {
    const { total, reasons, notApplied } = await answerTo([
      aws('family', 'In', 'c6i', 'm6i'),
      aws('local-nvme', 'Gt', '100'),
    ]);
    expect({ total, notApplied }).toEqual({ total: 0, notApplied: [] });
    expect(reasons[0].paths).toEqual([`${REQUIREMENTS}/0`, `${REQUIREMENTS}/1`]);
  });

  it('compares the size of local NVMe', async () => {
    const query = await queryOf(pool([aws('family', 'In', 'm6id'), aws('local-nvme', 'Lt', '475')]));
    expect(typesIn(query)).toEqual(['m6id.large', 'm6id.xlarge', 'm6id.2xlarge']);
  });

  it('tells Nitro from Xen and from bare metal', async () => {
    const sized = [aws('family', 'In', 'm4', 'm5'), aws('cpu', 'Gte', '64')];
    const under = async (...rest) =>
      typesIn(await queryOf(pool([...sized, aws('hypervisor', ...rest)]))).toSorted();
    expect(await under('In', 'nitro')).toEqual(['m5.16xlarge', 'm5.24xlarge']);
    expect(await under('NotIn', 'nitro')).toEqual(['m4.16xlarge', 'm5.metal']);
  });

  it('knows the newer GPU families, and counts part of a GPU as 0', async () => {
    const families = aws('family', 'In', 'g7e', 'g6f');
    expect(await answerTo([families])).toMatchObject({ total: 10, warnings: [] });
    expect(await familiesFor([families, aws('gpu-count', 'Gt', '0')])).toEqual(['g7e']);
    expect(await familiesFor([aws('gpu-name', 'In', 'rtx-pro-server-6000', 'radeon-pro-v520')])).toEqual([
      'g4ad',
      'g7e',
    ]);
  });

  it('gives the types of a stored catalogue the same traits, and says where it has no facts', async () => {
    const types = ['m6id.large', 'm6i.large', 'q1.large'].map((type) => ({
      type,
      family: type.split('.')[0],
      vcpus: 2,
      memoryGiB: 8,
    }));
    const source = { name: 'A feed', date: '2026-08-06', currency: 'USD' };
    const prices = types.map(({ type }) => [type, 0.1]);
    const stored = {
      format: 1,
      types,
      lists: ['on-demand', 'spot'].map((capacity) => ({ region: 'us-east-1', capacity, source, prices })),
    };
    const query = await queryOf(pool([aws('local-nvme', 'Gt', '100'), aws('hypervisor', 'In', 'nitro')]));
    const answer = report(evaluate(buildCatalog('aws', cloudPrices.parse(stored)), query), {
      offset: 0,
      limit: 9,
    });
    expect(answer.items.map(({ type }) => type).toSorted()).toEqual(['m6id.large', 'q1.large']);
    expect(answer.notApplied).toEqual([
      { path: `${REQUIREMENTS}/0`, title: 'minimum local NVMe storage for 1 newer type' },
    ]);
  });
});

describe('the operating system', () => {
  const both = aws('family', 'In', 'm6g', 'm6i');

  it.each([
    [on('kubernetes.io/os', 'In', 'linux', 'windows'), ['m6g', 'm6i'], 0],
    [on('kubernetes.io/os', 'NotIn', 'windows'), ['m6g', 'm6i'], 0],
    [on('kubernetes.io/os', 'In', 'windows'), ['m6i'], 1],
    [on('beta.kubernetes.io/os', 'NotIn', 'linux'), ['m6i'], 1],
    [on('kubernetes.io/os', 'In', 'Linux'), [], 0],
  ])('%j leaves %j', async (requirement, families, unknowns) => {
    expect(await familiesFor([both, requirement])).toEqual(families);
    expect((await answerTo([both, requirement])).notApplied).toHaveLength(unknowns);
  });

  it("follows the template's label too", async () => {
    expect(await familiesFor([both], {}, { 'kubernetes.io/os': 'windows' })).toEqual(['m6i']);
  });
});

describe('minValues', () => {
  const families = (minValues) => ({ ...aws('family', 'In', 'm6g', 'm6i', 'c6i'), minValues });
  const x86 = on('kubernetes.io/arch', 'In', 'amd64');

  it('is met by the types that pass every requirement', async () => {
    expect(await answerTo([families(2), x86])).toMatchObject({ total: 20, reasons: [], notApplied: [] });
  });

  it('leaves nothing when they are too alike, and offers to ask for less', async () => {
    const { total, reasons } = await answerTo([families(3), x86]);
    expect(total).toBe(0);
    expect(reasons).toEqual([
      { paths: [`${REQUIREMENTS}/0/minValues`], message: expect.stringContaining('only 2: c6i and m6i') },
    ]);
    expect(await triedFixes(pool([families(3), x86]), queryOf)).toEqual([
      { label: 'Lower the minimum variety to 2 for instance family', promised: 20, matched: 20 },
    ]);
  });

  it('offers no fix for a clash that would leave too little variety', async () => {
    const fixes = await triedFixes(pool([families(3), aws('cpu', 'Gt', '128')]), queryOf);
    expect(fixes).not.toEqual([]);
    expect(fixes.map(({ matched }) => matched)).toEqual(fixes.map(({ promised }) => promised));
  });

  it('is named as not applied for zones', async () => {
    const { notApplied } = await answerTo([{ ...on(ZONE, 'Exists'), minValues: 2 }]);
    expect(notApplied.map(({ title }) => title)).toContain(`minValues of ${ZONE}`);
  });
});

describe('zones', () => {
  it("match in the cluster's region, and say what is not known of them", async () => {
    const { total, location, notApplied } = await answerTo([on(ZONE, 'In', 'eu-west-1a', 'us-east-1b')]);
    expect(total).toBe((await answerTo([])).total);
    expect(location.region).toBe('us-east-1');
    expect(notApplied).toEqual([{ path: `${REQUIREMENTS}/0`, title: 'which types each zone sells' }]);
  });

  it.each([
    ['are in another region', [on(ZONE, 'In', 'eu-west-1a')]],
    ['are not zones', [on(ZONE, 'In', 'us-east-1')]],
    ['cancel out', [on(ZONE, 'In', 'us-east-1a'), on(ZONE, 'NotIn', 'us-east-1a')]],
  ])('match nothing when they %s', async (_, requirements) => {
    const { total, reasons } = await answerTo(requirements);
    expect(total).toBe(0);
    expect(reasons[0].paths).toEqual([`${REQUIREMENTS}/0`]);
  });
});

describe('limits', () => {
  it.each([
    [
      { cpu: 200, memory: 800 },
      'No node fits under the memory limit of 800 bytes: the smallest matching type has 8 GiB.',
    ],
    [
      { memory: '7Gi' },
      'No node fits under the memory limit of 7 GiB: the smallest matching type has 8 GiB.',
    ],
    [{ memory: '8G' }, undefined],
    [{ memory: '0' }, undefined],
    [{ memory: 'lots' }, undefined],
  ])('of %j warn: %s', async (limits, message) => {
    const { warnings } = await answerTo([aws('family', 'In', 'm6i')], limits);
    expect(warnings).toEqual(message ? [{ path: '/spec/limits/memory', message, severity: 'warning' }] : []);
  });

  it('must both hold for one type', async () => {
    const types = on('node.kubernetes.io/instance-type', 'In', 'r6i.large', 'c6i.xlarge');
    const { warnings } = await answerTo([types], { cpu: 2, memory: '8Gi' });
    expect(warnings.at(-1).message).toContain('within the vCPU limit has 16 GiB');
  });
});
