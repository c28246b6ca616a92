import { countsOf, now, type ChangeRecord, type ChangeHead } from './record.ts';

/** The gateway's own stop, of a change that is under way. */
export function stop(head: ChangeHead, reason: string): void {
  if (head.state === 'applying' || head.state === 'in-git')
    Object.assign(head, { state: 'stopped', stopped: { by: null, at: now(), reason } });
}

/** The state of a change that has nothing more to send. */
export function conclude({ head, items }: ChangeRecord): void {
  const { stale = 0, pending = 0, failed = 0, unknown = 0, 'in-git': inGit = 0 } = countsOf(items);
  const left = [
    [stale, 'changed since the review'],
    [pending, 'waiting for an approval'],
    [failed, 'failed'],
    [unknown, 'with no known outcome'],
  ].filter(([count]) => count !== 0);
  if (left.length === 0) head.state = inGit > 0 ? 'in-git' : 'applied';
  else stop(head, `Not every item was applied: ${left.map((pair) => pair.join(' ')).join(', ')}.`);
}
