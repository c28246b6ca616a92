export const CLOUDS = ['hetzner', 'aws', 'gcp', 'azure'] as const;
export type Cloud = (typeof CLOUDS)[number];
export type Architecture = 'amd64' | 'arm64';
export type Capacity = 'on-demand' | 'spot';
export type Category =
  | 'general'
  | 'burstable'
  | 'compute'
  | 'memory'
  | 'storage'
  | 'gpu'
  | 'accelerator'
  | 'hpc';

export const CLOUD_TITLES: Record<Cloud, string> = {
  hetzner: 'Hetzner',
  aws: 'AWS',
  gcp: 'GCP',
  azure: 'Azure',
};

export const CATEGORY_TITLES: Record<Category, string> = {
  general: 'General purpose',
  burstable: 'Burstable',
  compute: 'Compute optimised',
  memory: 'Memory optimised',
  storage: 'Storage optimised',
  gpu: 'GPU',
  accelerator: 'Accelerators',
  hpc: 'High performance',
};

/** What the types of a family share. A family is a cloud and a name: `c3` is two of them. */
export interface Traits {
  architecture: Architecture;
  category: Category;
  /** Who makes the processor, in lower case, where the name tells. */
  processor?: 'intel' | 'amd' | 'aws' | 'google' | 'ampere' | 'microsoft' | 'nvidia';
  generation?: number;
  /** Families of one line differ only in generation: `m6i` and `m7i`. */
  line: string;
}

export interface MachineType extends Traits {
  cloud: Cloud;
  type: string;
  family: string;
  vcpus: number;
  memoryGiB: number;
  gpus: number;
  /** The GPU or other accelerator that is built in. */
  accelerator?: string;
  metal: boolean;
  /** These two are known at AWS only. Bare metal has no hypervisor. */
  hypervisor?: 'nitro' | 'xen';
  localNvmeGB?: number;
}

/** Where a price comes from. */
export interface PriceSource {
  name: string;
  /** `2026-08-06`, or `2026-08` where the day is not known. */
  date: string;
  currency: string;
  /** Worked out from a rate for the whole family, not read from a price list. */
  estimate: boolean;
}

/** One way to buy a type. Where a type is not offered there is no offer at all. */
export interface Offer {
  region: string;
  capacity: Capacity;
  /** False when we have no facts either way. Such an offer still matches, so missing data causes no warning. */
  confirmed: boolean;
  /** Undefined when the price is unknown. */
  hourly: number | undefined;
  /** The most that a month can cost, where billing is capped. */
  monthlyCap?: number;
  source: PriceSource;
}

export interface Machine extends MachineType {
  /** Cheapest first, unpriced last, and all in one currency. */
  offers: Offer[];
}
