import type { Cloud, MachineType } from '#core/machines/catalog.ts';
import { hypervisorOf, localNvmeGB } from './facts/aws-hardware.ts';
import { AWS_SIZES, RECENT_AWS_SIZES } from './facts/aws.ts';
import { AZURE_SIZES } from './facts/azure.ts';
import { GCP_SIZES, RECENT_GCP_SIZES } from './facts/gcp.ts';
import { HETZNER_SIZES } from './facts/hetzner.ts';
import { parseSizes, type Size, type SizeRow } from './facts/sizes.ts';
import { acceleratorOf, traitsOf } from './traits.ts';

/** A type's whole description, from its name and size. */
export function machineType(cloud: Cloud, family: string, type: string, size: Size): MachineType {
  const traits = traitsOf(cloud, family);
  const metal = type.includes('metal');
  const isAws = cloud === 'aws';
  return {
    cloud,
    type,
    family,
    vcpus: size.vcpus,
    memoryGiB: size.memoryGiB,
    gpus: size.gpus ?? (traits.category === 'gpu' ? 1 : 0),
    accelerator: acceleratorOf(cloud, family, type),
    metal,
    hypervisor: isAws ? hypervisorOf(family, metal) : undefined,
    localNvmeGB: isAws ? localNvmeGB({ family, vcpus: size.vcpus }) : undefined,
    ...traits,
  };
}

function awsSizeName(vcpus: number): string {
  if (vcpus <= 2) return vcpus === 1 ? 'medium' : 'large';
  return vcpus === 4 ? 'xlarge' : `${vcpus / 4}xlarge`;
}

function typeName(cloud: Cloud, family: string, size: Size, pattern: string | undefined): string {
  const name = size.name ?? String(size.vcpus);
  switch (cloud) {
    case 'aws':
      return `${family}.${size.name ?? awsSizeName(size.vcpus)}`;
    case 'gcp':
      return `${family}-${(pattern ?? '#').replace('#', name)}`;
    case 'azure': {
      const usual = family.replace(/^[A-Z]+/, '$&#').replace(/v\d+$/, '_$&');
      return `Standard_${(pattern ?? usual).replace('#', name)}`;
    }
    case 'hetzner':
      return family + name;
  }
}

function expand(cloud: Cloud, rows: SizeRow[]): MachineType[] {
  return rows.flatMap(([families, gibPerVcpu, sizes, pattern]) =>
    families
      .split(' ')
      .flatMap((family) =>
        parseSizes(sizes, gibPerVcpu).map((size) =>
          machineType(cloud, family, typeName(cloud, family, size, pattern), size),
        ),
      ),
  );
}

/** The types of the families that providers list by name. */
export const LISTED_TYPES: MachineType[] = [
  ...expand('hetzner', HETZNER_SIZES),
  ...expand('aws', AWS_SIZES),
  ...expand('gcp', GCP_SIZES),
  ...expand('azure', AZURE_SIZES),
];

export const BUILT_IN_TYPES: MachineType[] = [
  ...LISTED_TYPES,
  ...expand('aws', RECENT_AWS_SIZES),
  ...expand('gcp', RECENT_GCP_SIZES),
];

const BUILT_IN_FAMILIES = new Set(BUILT_IN_TYPES.map(({ cloud, family }) => `${cloud} ${family}`));

/** Of a family that only a price feed names, no more is known than its name and sizes tell. */
export const isFromFeedOnly = ({ cloud, family }: MachineType): boolean =>
  !BUILT_IN_FAMILIES.has(`${cloud} ${family}`);
