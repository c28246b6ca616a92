import { Ban, Check, Clock, MessageSquare, Play, Square, Undo2, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ChangeSummary } from '#core/api/changes.ts';
import { links } from '#src/app/links.ts';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import classes from './ChangePage.module.css';

interface Step {
  icon: LucideIcon;
  verb: string;
  by: string | null;
  at: string;
  reason?: string;
}

function stepsOf(change: ChangeSummary): Step[] {
  const { author, createdAt, note, approvals, earlierRuns = [], rejected } = change;
  const start = change.delivery === 'provider' ? 'Started' : 'Sent to Git';
  const steps: (Step | undefined)[] = [
    { icon: MessageSquare, verb: 'Proposed', by: author, at: createdAt, reason: note },
    ...approvals.map(({ by, at, note: reason }) => ({ icon: Check, verb: 'Approved', by, at, reason })),
    ...[...earlierRuns, change].flatMap(({ applied, stopped }, run) => [
      applied && { icon: Play, verb: run === 0 ? start : 'Resumed', ...applied },
      stopped && { icon: Square, verb: 'Stopped', ...stopped },
    ]),
    rejected && { icon: Ban, verb: rejected.by === author ? 'Withdrawn' : 'Rejected', ...rejected },
  ];
  return steps.filter((step) => step !== undefined).toSorted((a, b) => a.at.localeCompare(b.at));
}

/** Who did what with a change and why, and whom it waits for. */
export function Decisions({ change }: { change: ChangeSummary }): ReactNode {
  const { state, reverts, revertedBy, approvalReasons, approvers } = change;
  const related = [
    { id: reverts, words: 'The change that this one reverts' },
    { id: revertedBy, words: 'The change made to revert this one' },
  ];
  return (
    <ol className={classes.decisions} aria-label="Decisions">
      {stepsOf(change).map(({ icon: Icon, verb, by, at, reason }) => (
        <li className="ff-with-icon" key={`${verb} ${at}`}>
          <Icon size={14} />
          <div>
            <p>
              <b>{verb}</b> by {by ?? 'Fleetform'}, <RelativeTime at={at} />
            </p>
            {reason && <blockquote>{reason}</blockquote>}
            {verb === 'Approved' && state !== 'proposed' && (
              <p className="ff-dim">{approvalReasons.join(' ')}</p>
            )}
          </div>
        </li>
      ))}
      {state === 'proposed' && (
        <li className="ff-with-icon">
          <Clock size={14} />
          <div>
            <b>Waits for an approval</b>
            {approvalReasons.map((reason) => (
              <p key={reason}>{reason}</p>
            ))}
            <p>{approvers}</p>
          </div>
        </li>
      )}
      {related.map(
        ({ id, words }) =>
          id !== undefined && (
            <li className="ff-with-icon" key={id}>
              <Undo2 size={14} />
              <Link className="ff-link" to={links.change(id)}>
                {words}
              </Link>
            </li>
          ),
      )}
    </ol>
  );
}
