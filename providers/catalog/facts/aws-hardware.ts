import type { MachineType } from '#core/machines/catalog.ts';

// What an AWS type's name and size say of its disks and hypervisor, as of August 2026. Conformance tests hold these
// rules to the labels that Karpenter publishes for each type.

type Sized = Pick<MachineType, 'family' | 'vcpus'>;

/** A size gets its share of the host's disks. `irregular` has the GB of the sizes that do not, by their vCPUs. */
type DiskRule = [families: RegExp, gbPerVcpu: number, irregular?: Record<number, number>];

const LOCAL_NVME: DiskRule[] = [
  [/^c5d$/, 25, { 48: 1800, 72: 1800, 96: 3600 }],
  [/^c5ad$/, 37.5, { 96: 3800 }],
  [/^([mr]5a?dn?|z1d|g4ad)$/, 37.5],
  [/^x2gd$/, 59.375, { 8: 475 }],
  [/^([cmr]\d+[gi]d[bn]?|trn1n?)$/, 59.375, { 8: 474 }],
  [/^x2ie?dn$/, 29.6875],
  [/^(x8aedz|p5)$/, 475 / 6, { 16: 3800, 192: 30_400 }],
  [/^(i3|hpc6id)$/, 237.5],
  [/^i\d+[gi]$/, 234.375],
  [/^(i3en|i\d+[gi]e)$/, 625],
  [/^im4gn$/, 468.75],
  [/^is4gen$/, 937.5],
  [/^d3$/, 1485],
  [/^d3en$/, 6990],
  [/^f1$/, 58.75],
  [/^f2$/, 235 / 6],
  [/^dl1$/, 125 / 3],
  [/^(g7|trn2)$/, 475 / 12, { 8: 440, 16: 875, 32: 930 }],
  [/^g7e$/, 475 / 6, { 8: 1900, 16: 1900, 32: 1900 }],
  [/^(g4dn|p3dn)$/, 18.75, { 4: 125, 8: 225, 16: 225, 32: 900, 64: 900 }],
  [/^g(5|6e)$/, 475 / 12, { 4: 250, 8: 450, 16: 600, 32: 900, 48: 3800, 64: 1900 }],
  [/^gr?6$/, 235 / 6, { 4: 250, 8: 450, 16: 600, 32: 900, 48: 3760, 64: 1880 }],
  [/^gr?6f$/, 25, { 2: 100, 16: 450 }],
  [/^p4de?$/, 250 / 3],
  [/^(p5en?|p6-b[23]00)$/, 475 / 3],
];

/** Undefined for a type without local NVMe disks. */
export function localNvmeGB({ family, vcpus }: Sized): number | undefined {
  const [, rate, irregular] = LOCAL_NVME.find(([families]) => families.test(family)) ?? [];
  if (rate === undefined) return undefined;
  // AWS rounds down; the small addend keeps a whole number from being lost to floating point.
  return irregular?.[vcpus] ?? Math.floor(rate * vcpus + 1e-6);
}

const ON_XEN = /^([cmr][1-4]|t[12]|x1e?|d2|h1|i[23]|f1|g[23]s?|p[23])$/;

/** Undefined on bare metal. */
export function hypervisorOf(family: string, metal: boolean): MachineType['hypervisor'] {
  if (metal) return undefined;
  return ON_XEN.test(family) ? 'xen' : 'nitro';
}
