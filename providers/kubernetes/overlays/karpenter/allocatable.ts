import type { Json } from '#core/json.ts';
import type { MachineType } from '#core/machines/catalog.ts';
import { getAt } from '#core/pointer.ts';
import { quantityAmount } from '#core/quantity.ts';
import type { Allocatable } from '#core/scheduling/offer.ts';
import type { Resources } from '#core/scheduling/pods.ts';
import { GIB, gpusOf } from '#core/scheduling/size.ts';
import { VM_OVERHEAD } from '../../machines.ts';
import { textAt } from '../../../kit/read.ts';

// The reservations are those of pkg/providers/instancetype/types.go in https://github.com/aws/karpenter-provider-aws.

const MIB = 2 ** 20;

/** How many pods the network interfaces of a type allow, up to so many vCPUs: the usual number, the fewest, the most. */
const PODS = [
  { vcpus: 1, usual: 8, range: [4, 40] },
  { vcpus: 2, usual: 29, range: [4, 78] },
  { vcpus: 8, usual: 58, range: [8, 254] },
  { vcpus: 48, usual: 234, range: [29, 1010] },
  { vcpus: Infinity, usual: 737, range: [51, 1514] },
] as const;

/** The families that keep to the usual numbers. */
const isUsual = ({ family, metal, vcpus }: MachineType): boolean =>
  /^[cmr][5-7](a|g|i|d|ad|gd|id)?(-flex)?$/.test(family) && !metal && vcpus <= 96;

function reservedCpu(vcpus: number): number {
  const share = (from: number, to: number, rate: number): number =>
    Math.max(0, Math.min(vcpus, to) - from) * rate;
  return share(0, 1, 0.06) + share(1, 2, 0.01) + share(2, 4, 0.005) + share(4, Infinity, 0.0025);
}

function evictionMemory(kubelet: Json | undefined, memory: number): number {
  const stated = textAt(kubelet, '/evictionHard/memory.available') ?? '100Mi';
  return stated.endsWith('%') ? (memory * Number.parseFloat(stated)) / 100 : (quantityAmount(stated) ?? 0);
}

function allocatableWith(machine: MachineType, kubelet: Json | undefined, pods: number): Resources {
  const stated = (pointer: string): number | undefined => quantityAmount(getAt(kubelet, pointer));
  // Graviton keeps 64 MiB for itself.
  const nominal = machine.memoryGiB * GIB - (machine.architecture === 'arm64' ? 64 * MIB : 0);
  const memory = Math.floor((nominal * (1 - VM_OVERHEAD)) / MIB) * MIB;
  return {
    cpu:
      machine.vcpus -
      (stated('/kubeReserved/cpu') ?? reservedCpu(machine.vcpus)) -
      (stated('/systemReserved/cpu') ?? 0),
    memory:
      memory -
      (stated('/kubeReserved/memory') ?? (255 + 11 * pods) * MIB) -
      (stated('/systemReserved/memory') ?? 0) -
      evictionMemory(kubelet, memory),
    ...gpusOf(machine),
  };
}

/** What Karpenter takes an EC2 type to leave for pods, under a node class's kubelet settings. */
export function awsAllocatable(machine: MachineType, nodeClass: Json | undefined): Allocatable {
  const kubelet = getAt(nodeClass, '/spec/kubelet');
  const { usual, range } = PODS.find(({ vcpus }) => machine.vcpus <= vcpus) ?? PODS[4];
  const maxPods = quantityAmount(getAt(kubelet, '/maxPods'));
  const perCore = (quantityAmount(getAt(kubelet, '/podsPerCore')) || Infinity) * machine.vcpus;
  const byInterfaces = isUsual(machine) ? [usual] : range;
  const possible = maxPods === undefined ? byInterfaces : [maxPods];
  // Whether the reservation follows `maxPods` or the interfaces depends on the image's family.
  const reservedFor = [...possible, ...byInterfaces];
  return {
    least: {
      ...allocatableWith(machine, kubelet, Math.max(...reservedFor)),
      pods: Math.min(...possible, perCore),
    },
    most: {
      ...allocatableWith(machine, kubelet, Math.min(...reservedFor, perCore)),
      pods: Math.min(Math.max(...possible), perCore),
    },
  };
}
