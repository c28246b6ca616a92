import type { MachineType } from '#core/machines/catalog.ts';

/**
 * One letter a region:
 * - `#` every size is sold, on demand and as spot
 * - `o` every size is sold on demand, and none as spot
 * - `+` some sizes are sold, so any one type may or may not be
 * - `?` no size is sold as spot, and on demand is not known
 * - `.` not sold
 */
type Availability = string;

/** One cloud's rates. A type's estimate is its `unitsOf`, times its family's rate, times its region's factor. */
export interface CloudRates {
  date: string;
  /** Whose prices the rates were fitted to. */
  basis: { 'on-demand': string; spot: string };
  /** In the order of `Availability`'s letters: the factor for on-demand and for spot. */
  regions: Record<string, [onDemand: number, spot: number]>;
  /** US cents an hour for a unit; zero where no price is known. */
  families: Record<string, [onDemand: number, spot: number, availability: Availability]>;
}

/** What a GiB and a GPU cost beside a vCPU, roughly, at all three clouds. */
const UNITS_PER_GIB = 0.134;
const UNITS_PER_GPU = 12;

export function unitsOf({ type, category, vcpus, memoryGiB, gpus }: MachineType): number {
  // A shared core is paid for by its share, which follows the memory.
  const isShared = category === 'burstable' || /^e2-[a-z]+$/.test(type);
  const cores = isShared ? Math.min(vcpus, memoryGiB / 4) : vcpus;
  return cores + memoryGiB * UNITS_PER_GIB + gpus * UNITS_PER_GPU;
}

/** Bare metal and local disks come to a region later than the rest of a family, if at all. */
export const isRareSize = ({ type }: MachineType): boolean => /metal|\blssd/.test(type);
