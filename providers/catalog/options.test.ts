import { expect, it } from 'vitest';
import { azureSeriesOptions, familyOptions, regionOptions } from './options.ts';
import { BUILT_IN_TYPES } from './types.ts';

const CLOUDS = ['hetzner', 'aws', 'gcp'];
const named = (options, name) => options.find(({ value }) => value === name);

it('offers a name that two clouds use once, and says so', () => {
  const families = familyOptions(CLOUDS);
  expect(new Set(families.map(({ value }) => value)).size).toBe(158);
  const shared = families.filter(({ group }) => group === 'AWS and GCP · Same name');
  expect(shared.map(({ value }) => String(value)).toSorted()).toEqual([
    'c3',
    'c4',
    'f1',
    'g2',
    'm1',
    'm2',
    'm3',
    'm4',
  ]);
  expect(named(shared, 'g2').description).toBe('AWS: K520 GPU, 2 GiB per vCPU. GCP: L4 GPU, 4 GiB per vCPU');
});

it('describes and groups options so that they can be found by place and chip', () => {
  expect(named(familyOptions(['aws']), 'c7g')).toMatchObject({
    description: 'Arm, 2 GiB per vCPU',
    group: 'AWS · Compute optimised',
    keywords: expect.arrayContaining(['Graviton']),
  });
  expect(named(regionOptions(CLOUDS), 'sa-east-1').keywords).toEqual([
    'São Paulo',
    'Sao Paulo',
    'Brazil',
    'BR',
  ]);
});

it('reads Arm from the names of exactly these families', () => {
  const arm = (options) =>
    options
      .filter(({ keywords }) => keywords.includes('Arm'))
      .map(({ value }) => value)
      .toSorted()
      .join(' ');
  expect(arm(familyOptions(['aws']))).toBe(
    'a1 c6g c6gd c6gn c7g c7gd c7gn c8g c8gd g5g hpc7g i4g i8g im4gn is4gen m6g m6gd m7g m7gd m8g m8gd r6g r6gd r7g r7gd r8g r8gd t4g x2gd x8g',
  );
  expect(arm(familyOptions(['gcp', 'hetzner']))).toBe('c4a cax t2a');
  expect(arm(azureSeriesOptions())).toBe(
    'Bpsv2 Dpdsv5 Dpdsv6 Dpldsv6 Dplsv5 Dplsv6 Dpsv5 Dpsv6 Epdsv6 Epsv5 Epsv6',
  );
});

it('names each type once', () => {
  expect(new Set(BUILT_IN_TYPES.map(({ type }) => type.toLowerCase())).size).toBe(BUILT_IN_TYPES.length);
});
