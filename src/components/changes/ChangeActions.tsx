import { Button, Checkbox, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { segments } from '#core/address.ts';
import type { ApplyBody, ApproveBody, ChangeAction, ReasonBody, StoredChange } from '#core/api/changes.ts';
import { counted } from '#core/form/words.ts';
import { useGateway } from '#src/api/context.ts';
import { hasCode } from '#src/api/error.ts';
import { useRefreshAll, useSession } from '#src/api/queries.ts';
import { useHostEvents } from '#src/app/host.ts';
import { useViewAs } from '#src/app/viewAs.ts';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { ErrorNotice } from '#src/components/ui/Notice.tsx';
import classes from './ChangePage.module.css';
import { DecisionDialog } from './DecisionDialog.tsx';
import { isStoppedByClosing } from './items.ts';
import { RevertDialog } from './RevertDialog.tsx';
import { useAcknowledgement } from './useAcknowledgement.tsx';

interface Decision {
  action: Exclude<ChangeAction, 'revert'>;
  body: ApproveBody | ReasonBody | ApplyBody;
}

interface Props {
  change: StoredChange;
  /** Why what is on screen cannot be approved or applied just now. */
  unready: string | undefined;
  onDecided: () => void;
}

/** What can be done with a change at its stage. What the caller cannot do stays visible, and says why. */
export function ChangeActions({ change, unready, onDecided }: Props): ReactNode {
  const { id, state, denied, digest, counts, author, stopped } = change;
  const gateway = useGateway();
  const refreshAll = useRefreshAll();
  const isMine = useSession().data?.subject === author;
  // An approval is for what was on screen when its dialog opened.
  const [asking, setAsking] = useState<{ action: 'approve' | 'reject' | 'revert'; digest: string }>();
  const [resume, setResume] = useState<ApplyBody>({});
  const acknowledgement = useAcknowledgement(change, unready !== undefined);

  const decision = useMutation({
    mutationFn: ({ action, body }: Decision) =>
      gateway.request('POST', `changes/${segments(id)}/${action}`, { body }),
    onSettled(_, error) {
      // Any other failure leaves the dialog open, with what was typed.
      if (error && !hasCode(error, 'plan-changed') && !hasCode(error, 'wrong-state')) return;
      setAsking(undefined);
      setResume({});
      onDecided();
      void refreshAll();
    },
  });
  const isBusy = (action: Decision['action']): boolean =>
    decision.isPending && decision.variables.action === action;
  function ask(action: 'approve' | 'reject' | 'revert'): void {
    decision.reset();
    setAsking({ action, digest });
  }
  const dialog = { pending: decision.isPending, error: decision.error, onClose: () => setAsking(undefined) };

  const isAtRest = state === 'proposed' || state === 'ready' || state === 'stopped';
  const isInGit = state === 'in-git';
  const wasClosed = isStoppedByClosing(change);
  const mayApply = isAtRest && denied.apply === undefined;
  const nextStep =
    state === 'proposed' ? 'approve' : state === 'applying' ? 'stop' : isAtRest ? 'apply' : 'revert';
  const isOffered = (action: ChangeAction): boolean => !wasClosed || denied[action] === undefined;
  const applyLabel =
    state === 'stopped' ? 'Resume' : change.delivery === 'provider' ? 'Apply' : 'Open pull request';
  const rejectLabel = isMine ? 'Withdraw' : 'Reject';
  const resumeOption = (option: 'retryFailed' | 'ignoreHealth', label: string): ReactNode => (
    <Checkbox
      label={label}
      checked={resume[option] ?? false}
      onChange={({ target }) => setResume({ ...resume, [option]: target.checked })}
    />
  );

  return (
    <div className="ff-actions" role="group" aria-label="Actions">
      <ErrorNotice error={!asking && decision.error} />
      <div className={classes.conditions}>
        {denied[nextStep] !== undefined && !isInGit && (
          <p>
            {denied[nextStep]} {isAtRest && <SecondPerson />}
          </p>
        )}
        {mayApply &&
          !wasClosed &&
          counts.failed !== undefined &&
          counts.failed > 0 &&
          resumeOption('retryFailed', `Try ${counted(counts.failed, 'failed item')} again`)}
        {mayApply &&
          change.waves &&
          (stopped?.by === null || change.waves.waitForRollout) &&
          resumeOption(
            'ignoreHealth',
            `Go on even if the last wave is less healthy than before${change.waves.waitForRollout ? ', or still has nodes to replace' : ''}`,
          )}
        {mayApply ? acknowledgement.checkbox : isAtRest && acknowledgement.warning}
      </div>
      <Group gap={8}>
        {(!isAtRest || change.applied) && isOffered('revert') && (
          <GuardedButton variant="default" denied={denied.revert} onClick={() => ask('revert')}>
            Revert
          </GuardedButton>
        )}
        {state === 'applying' && (
          <GuardedButton
            color="red"
            denied={denied.stop}
            loading={isBusy('stop')}
            onClick={() => decision.mutate({ action: 'stop', body: {} })}
          >
            Stop
          </GuardedButton>
        )}
        {isInGit && (
          <GuardedButton variant="default" denied={denied.reject} onClick={() => ask('reject')}>
            {rejectLabel}
          </GuardedButton>
        )}
        {isAtRest && (
          <>
            <GuardedButton variant="default" denied={denied.reject} onClick={() => ask('reject')}>
              {rejectLabel}
            </GuardedButton>
            {isOffered('approve') && (
              <GuardedButton
                variant={nextStep === 'approve' ? undefined : 'default'}
                denied={denied.approve ?? unready}
                onClick={() => ask('approve')}
              >
                Approve
              </GuardedButton>
            )}
            <GuardedButton
              color={acknowledgement.checkbox ? 'red' : undefined}
              denied={denied.apply ?? unready ?? acknowledgement.missing}
              loading={isBusy('apply')}
              onClick={() =>
                decision.mutate({
                  action: 'apply',
                  body: { ...(wasClosed ? { retryFailed: true } : resume), digest },
                })
              }
            >
              {wasClosed ? 'Open a new pull request' : applyLabel}
            </GuardedButton>
          </>
        )}
      </Group>
      {asking?.action === 'approve' && (
        <DecisionDialog
          {...dialog}
          title="Approve change"
          effect="Your approval is for exactly what this page shows. Nothing is written until the change is applied."
          label="Note"
          onConfirm={(note) => decision.mutate({ action: 'approve', body: { note, digest: asking.digest } })}
        />
      )}
      {asking?.action === 'reject' && (
        <DecisionDialog
          {...dialog}
          title={`${rejectLabel} change`}
          effect={`This ends it for good.${counts.applied ? ' What has been applied stays, and can be reverted.' : ''}${counts['in-git'] ? ' Its pull requests stay as they are: close them at their host.' : ''}`}
          label="Reason"
          required={!isMine}
          danger
          onConfirm={(reason) => decision.mutate({ action: 'reject', body: { reason } })}
        />
      )}
      {asking?.action === 'revert' && <RevertDialog change={change} onClose={dialog.onClose} />}
    </div>
  );
}

/** In the sandbox, one person plays both parts. */
function SecondPerson(): ReactNode {
  const session = useSession().data;
  const viewAs = useViewAs();
  const { embedded } = useHostEvents();
  if (embedded || !session?.personas.includes('approver')) return null;
  const isSecond = session.viewingAs === 'approver';
  return (
    <Button variant="default" size="xs" ml={4} onClick={() => viewAs(isSecond ? undefined : 'approver')}>
      {isSecond ? 'Be yourself again' : 'Be the second person'}
    </Button>
  );
}
