import { describe, expect, it } from 'vitest';
import { edited, reportOn, triedFixes } from '../catalog/testing/match.ts';
import { fleetMachines } from './machines.ts';

const KEYS = {
  arch: 'kubernetes.io/arch',
  capacity: 'karpenter.sh/capacity-type',
  family: 'cfke.io/instance-family',
  region: 'topology.kubernetes.io/region',
};
const pathOf = (name) =>
  name in KEYS ? `/constraints/${KEYS[name].replace('/', '~1')}` : `/${name}/enabled`;

function fleet(clouds, constraints = {}) {
  return {
    ...Object.fromEntries(clouds.split(' ').map((cloud) => [cloud, { enabled: true }])),
    constraints: Object.fromEntries(
      Object.entries(constraints).map(([name, values]) => [KEYS[name], values.split(' ')]),
    ),
  };
}

const match = (...definition) => reportOn(fleetMachines(fleet(...definition)));

const ALL = 'hetzner aws gcp';
const NO_ARM_AT_GCP =
  'asia-east2 asia-northeast2 asia-northeast3 asia-south2 europe-west8 europe-west9 europe-west10 europe-west12 us-west3';
const NO_SPOT = 'hpc6a hpc6id hpc7a u-3tb1 u-6tb1 u7i-6tb u7i-8tb u7i-12tb u7in-16tb u7in-24tb u7in-32tb';

describe('a fleet that matches nothing', () => {
  it.each([
    ...['ash', 'hil', 'sin', ...NO_ARM_AT_GCP.split(' ')].map((region) => [
      ALL,
      { arch: 'arm64', region },
      'region arch',
      `With region ${region}, architecture can only be amd64.`,
    ]),
    ...NO_SPOT.split(' ').map((family) => [
      ALL,
      { family, capacity: 'spot' },
      'family capacity',
      'can only be on-demand',
    ]),
    [ALL, { family: 'hpc7g', arch: 'arm64', capacity: 'spot' }, 'family capacity', 'can only be on-demand'],
    [
      'hetzner',
      { capacity: 'spot' },
      'capacity hetzner',
      'With only Hetzner turned on, capacity type can only be on-demand.',
    ],
    ['hetzner', { family: 'g5' }, 'family aws', 'AWS is off.'],
    [ALL, { family: 'g5 a2', region: 'fsn1' }, 'family region', 'can only be cax, ccx, cpx or cx'],
    ['hetzner', { family: 'cax', arch: 'amd64' }, 'family arch', 'architecture can only be arm64'],
    ['hetzner', { family: 'cax' }, 'family arch', 'architecture amd64 (the default)'],
    [
      'gcp',
      { family: 't2a', arch: 'arm64', region: 'europe-west3' },
      'family region',
      'asia-southeast1, europe-west4 or us-central1',
    ],
    ['gcp', { region: 'us-east-1' }, 'region aws', 'AWS is off.'],
    ['aws', { region: 'us-east1' }, 'region gcp', 'GCP is off.'],
  ])('on %s with %o blames %s', async (clouds, constraints, fields, words) => {
    const { total, reasons } = match(clouds, constraints);
    expect(total).toBe(0);
    expect(reasons).toEqual([
      { paths: fields.split(' ').map(pathOf), message: expect.stringContaining(words) },
    ]);

    const fixes = await triedFixes(fleet(clouds, constraints), fleetMachines);
    expect(fixes).not.toEqual([]);
    expect(fixes.map(({ matched }) => matched)).toEqual(fixes.map(({ promised }) => promised));
  });

  it('offers to allow arm64 beside the default', () => {
    expect(match('hetzner', { family: 'cax' }).fixes[0]).toEqual({
      label: 'Allow arm64',
      count: 4,
      edits: [{ path: pathOf('arch'), value: ['amd64', 'arm64'] }],
    });
  });

  it('names two separate clashes, and mends both at once', async () => {
    const constraints = { family: 'cax', capacity: 'spot', region: 'fsn1' };
    expect(match(ALL, constraints).reasons).toHaveLength(2);
    expect(await triedFixes(fleet(ALL, constraints), fleetMachines)).toContainEqual({
      label: 'Allow arm64 and on-demand',
      promised: 4,
      matched: 4,
    });
  });
});

describe('a fleet that matches', () => {
  it('takes a family name to mean each enabled cloud’s own', () => {
    const typesOn = (clouds) =>
      match(clouds, { family: 'c3' }).items.map(({ type, cloud }) => `${cloud} ${type}`);
    expect(typesOn('aws')).toContain('aws c3.large');
    expect(typesOn('gcp')).toContain('gcp c3-standard-4');
    expect(typesOn('aws gcp')).toHaveLength(typesOn('aws').length + typesOn('gcp').length);
  });

  it('has a count for all 158 families and 64 regions, and a reason for each that brings nothing', () => {
    const { options } = match('hetzner');
    const [families, regions] = [options[pathOf('family')], options[pathOf('region')]];
    expect([families, regions].map((notes) => Object.keys(notes).length)).toEqual([158, 64]);
    expect(families.cx).toEqual({ count: 4 });
    expect(families.cax).toEqual({ count: 0, reason: 'Ruled out by architecture amd64 (the default)' });
    expect(families.c3).toEqual({ count: 0, reason: 'AWS and GCP are off' });
    expect(regions['eu-west-1']).toEqual({ count: 0, reason: 'AWS is off' });
  });

  it('warns of a chosen value that brings nothing', () => {
    expect(
      match('hetzner', { region: 'fsn1 eu-west-1 mars-1' }).warnings.map(({ message }) => message),
    ).toEqual(['eu-west-1 brings no machine. AWS is off.', 'The catalogue knows no region "mars-1".']);
  });

  it('gets cheaper with each saving, which is then not offered again', () => {
    const draft = fleet('aws', { family: 'c4', capacity: 'on-demand', region: 'us-east-1' });
    const before = reportOn(fleetMachines(draft));
    expect(before.savings.map(({ label }) => label)).toEqual([
      'Allow spot',
      'Allow arm64 and c6g',
      'Allow c5',
    ]);
    for (const saving of before.savings) {
      const after = reportOn(fleetMachines(edited(draft, saving)));
      expect(after.prices[0].perVcpu.hourly).toBeLessThan(before.prices[0].perVcpu.hourly);
      expect(after.savings.map(({ label }) => label)).not.toContain(saving.label);
    }
  });

  it('takes a value of the wrong type as unset', () => {
    const draft = {
      hetzner: { enabled: true },
      aws: 3,
      limits: { cpu: 'many' },
      constraints: { [KEYS.family]: 'cx' },
    };
    expect(reportOn(fleetMachines(draft))).toMatchObject({ total: match('hetzner').total, limit: undefined });
  });
});
