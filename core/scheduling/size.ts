import { own } from '../json.ts';
import type { MachineType } from '../machines/catalog.ts';
import { joinWords } from '../validation/wording.ts';
import type { Allocatable, Pool } from './offer.ts';
import type { Resources } from './pods.ts';

export const GIB = 2 ** 30;
export const NVIDIA = 'nvidia.com/gpu';
export const AMD = 'amd.com/gpu';

/** Cores are fractions, whose sums are not exact. */
const ROUNDING = 1e-9;

export function sumResources(all: Resources[]): Resources {
  const sums = new Map<string, number>();
  for (const [name, amount] of all.flatMap(Object.entries<number>))
    sums.set(name, (sums.get(name) ?? 0) + amount);
  return Object.fromEntries(sums);
}

export function gpusOf({ gpus, accelerator }: MachineType): Resources {
  const isAmd = /^(V\d{3}$|MI\d)/.test(accelerator ?? '') && accelerator !== 'V100';
  return { [NVIDIA]: isAmd ? 0 : Math.floor(gpus), [AMD]: isAmd ? gpus : 0 };
}

/** What one node counts against a pool's limits. */
export function capacityOf({ machines }: Pool, machine: MachineType): Resources {
  const memory = machine.memoryGiB * GIB * (machines?.query.memoryLimit?.countedShare ?? 1);
  return { nodes: 1, cpu: machine.vcpus, memory, ...gpusOf(machine) };
}

/** For a provider that does not say what it reserves. The lower bound is below what EKS, GKE and AKS leave. */
export function roughAllocatable(machine: MachineType): Allocatable {
  const [cpu, memory] = [machine.vcpus, machine.memoryGiB * GIB];
  return {
    least: { cpu: cpu * 0.95 - 0.1, memory: memory * 0.7 - 0.75 * GIB, pods: 8, ...gpusOf(machine) },
    most: { cpu, memory, pods: Infinity, ...gpusOf(machine) },
  };
}

/** The resources of which a pod asks more than `room` has. One that `room` does not name is not judged. */
export const lacking = (requests: Resources, room: Resources): string[] =>
  Object.keys(requests).filter((name) => (requests[name] ?? 0) > (own(room, name) ?? Infinity) + ROUNDING);

/** How many nodes with this much room some equal pods take. */
export function nodesFor(pods: number, requests: Resources, room: Resources): number {
  const shares = Object.entries(requests).map(([name, asked]) => (own(room, name) ?? Infinity) / asked);
  return Math.ceil(pods / Math.max(1, Math.floor(Math.min(pods, ...shares))));
}

const rounded = (amount: number): number => Number(amount.toFixed(3));

export function describeAmount(resource: string, amount: number): string {
  if (resource === 'cpu') return `${rounded(amount)} vCPU`;
  if (resource === 'memory')
    return amount < GIB ? `${rounded((amount / GIB) * 1024)} MiB` : `${rounded(amount / GIB)} GiB`;
  if (resource === 'pods') return 'a place among the pods';
  return `${rounded(amount)} ${resource === 'nodes' && amount === 1 ? 'node' : resource}`;
}

export const describeResources = (resources: Resources, names: string[]): string =>
  joinWords(
    names.map((name) => describeAmount(name, resources[name] ?? 0)),
    'and',
  );
