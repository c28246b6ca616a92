import type { DisplacedWorkload, Workloads } from '../api/workloads.ts';
import { counted } from '../form/words.ts';
import { nameOfWorkload } from './pods.ts';

/** "(Deployment, 6 pods)". */
export const aboutWorkload = ({ kind, pods }: Pick<DisplacedWorkload, 'kind' | 'pods'>): string =>
  kind === 'Pod' ? '(a bare pod)' : `(${kind}, ${counted(pods, 'pod')})`;

/** What follows a workload's name: "(Deployment, 6 pods) does not tolerate team=payments." */
export function fateOf(workload: DisplacedWorkload | Workloads['moved'][number]): string {
  const lead = `${aboutWorkload(workload)} ${workload.reason}`;
  if (!('certain' in workload)) return `${lead}.`;
  return `${lead}. It ${workload.certain ? 'fits' : 'may fit'} ${workload.to?.name ?? 'a pool outside your access'}.`;
}

export const describeFate = (workload: Parameters<typeof fateOf>[0]): string =>
  `${nameOfWorkload(workload)} ${fateOf(workload)}`;
