import type { ReactNode } from 'react';
import type { BrokenPolicy } from '#core/api/policies.ts';
import { isDenied } from '#core/policies.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { OUTCOMES } from './outcomes.ts';
import classes from './Policies.module.css';

export function PolicyMessage({ policy: { name, message, reason } }: { policy: BrokenPolicy }): ReactNode {
  return (
    <span>
      {message} <code className={classes.name}>{name}</code>
      {reason && <small>{reason}</small>}
    </span>
  );
}

interface Props {
  policies: BrokenPolicy[];
  /** Who can approve, in a sentence. */
  approvers?: string;
}

/** A write's broken rules, with one notice for each outcome. */
export function PolicyNotices({ policies, approvers }: Props): ReactNode {
  return Object.entries(OUTCOMES).map(([outcome, { title, tone }]) => {
    const broken = policies.filter((policy) => policy.outcome === outcome);
    return (
      broken.length > 0 && (
        <Notice key={outcome} tone={tone} title={title}>
          {broken.map((policy) => (
            <p key={policy.name}>
              <PolicyMessage policy={policy} />
            </p>
          ))}
          {outcome === 'deny' && <p>No approval overrides this.</p>}
          {outcome === 'approval' && !isDenied(policies) && approvers && <p>{approvers}</p>}
        </Notice>
      )
    );
  });
}
