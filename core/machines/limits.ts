import type { Issue } from '../issue.ts';
import type { Outcome } from './outcome.ts';

const GIB = 2 ** 30;
const UNITS = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB'];

function inBinaryUnits(bytes: number): string {
  const power = Math.max(0, Math.min(UNITS.length - 1, Math.floor(Math.log2(bytes) / 10)));
  return `${Number((bytes / 1024 ** power).toFixed(2))} ${UNITS[power]}`;
}

/** A limit that not even one node of a matching type fits under. Zero is how people say "start none". */
export function limitsTooLow({ matches, strangers, query: { limit, memoryLimit } }: Outcome): Issue[] {
  if (matches.length === 0 || strangers.length > 0) return [];
  const cpu = limit?.unit === 'vCPU' && limit.amount > 0 ? limit : undefined;
  const withinCpu = matches.filter(({ vcpus }) => vcpus <= (cpu?.amount ?? Infinity));
  if (cpu && withinCpu.length === 0) {
    const smallest = Math.min(...matches.map(({ vcpus }) => vcpus));
    const message = `No node fits under the limit of ${cpu.amount} vCPU: the smallest matching type has ${smallest}.`;
    return [{ path: cpu.path, message, severity: 'warning' }];
  }

  if (!memoryLimit || memoryLimit.bytes <= 0) return [];
  const smallest = Math.min(...withinCpu.map(({ memoryGiB }) => memoryGiB)) * GIB;
  if (smallest * memoryLimit.countedShare <= memoryLimit.bytes) return [];
  const among = withinCpu.length < matches.length ? ' within the vCPU limit' : '';
  const message = `No node fits under the memory limit of ${inBinaryUnits(memoryLimit.bytes)}: the smallest matching type${among} has ${inBinaryUnits(smallest)}.`;
  return [{ path: memoryLimit.path, message, severity: 'warning' }];
}
