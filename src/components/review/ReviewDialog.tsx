import { Button } from '@mantine/core';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import type { SavedResource } from '#core/api/resources.ts';
import { inSentence } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { ApiError } from '#src/api/error.ts';
import { usePlannedWrite, type Write } from '#src/api/writes.ts';
import { IssueList } from '#src/components/form/IssueList.tsx';
import { shortNameOfField } from '#src/components/form/nameOfField.ts';
import { useSmallForm } from '#src/components/form/ParametersForm.tsx';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { usePullRequest } from '#src/components/git/usePullRequest.tsx';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { ChangeList } from './ChangeList.tsx';
import { NothingToSend } from './NothingToSend.tsx';
import {
  ConsequencesNotice,
  isUnsettled,
  RequestDetails,
  useConsent,
  useOptions,
  WriteFailure,
} from './parts.tsx';
import classes from './Review.module.css';
import { WriteButtons } from './WriteButtons.tsx';
import { WriteOptions } from './WriteOptions.tsx';

interface Props {
  title: string;
  /** The resource's, for the title of a proposal. */
  name: string;
  form: DocumentForm;
  write: Write;
  options: Schema | undefined;
  /** Why the edit was made, where the user did not type it. */
  purpose?: ReactNode;
  /** More about the plan, drawn after its changes. */
  children?: ReactNode;
  onClose: () => void;
  onSaved: (saved: SavedResource) => void;
  /** The draft is now stored in a change. */
  onProposed: () => void;
  /** Every failure, so that the editor can act on those that it can mend, such as a clash. */
  onFailed: (error: ApiError) => void;
  /** The user asks for the provider's newer version. */
  onOutdated: () => void;
}

/** A failure appears at the top, while the user is at the bottom, by the button. */
const scrollTo = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

/** The gateway's plan for a draft, and the buttons that save or propose it. */
export function ReviewDialog({
  title,
  name,
  form,
  write: request,
  options,
  purpose,
  children,
  onClose,
  onSaved,
  onProposed,
  onFailed,
  onOutdated,
}: Props): ReactNode {
  const { schema } = form.state;
  const optionsForm = useSmallForm(options);
  const write = usePlannedWrite(request, useOptions(optionsForm), onSaved);
  const { plan, planning, error } = write;
  const consent = useConsent(plan);
  const issues = (error instanceof ApiError && error.problem.issues) || plan?.issues;
  const empty = plan !== undefined && plan.request === null && !plan.issues.some(isError);
  // What an import, a copy or a revert could not bring along. The gateway sees only the draft.
  const leftBehind = form.state.issues.filter(({ listed }) => listed);
  const blocked = issues?.some(isError) === true;

  // What the provider refuses is marked at its field too, and stays there after this dialog is closed.
  useEffect(() => issues && form.remark('gateway', issues.filter(isError)), [form, issues]);
  const report = useEffectEvent(onFailed);
  useEffect(() => (error instanceof ApiError ? report(error) : undefined), [error]);

  function reveal(path: Pointer): void {
    onClose();
    form.reveal(path);
  }

  const creating = request.method === 'POST';
  function suggestedTitle(): string {
    const where = `${name} in ${plan?.target.cluster}`;
    if (creating) return `${request.body.restores === undefined ? 'Create' : 'Restore'} ${where}`;
    const [field, ...others] = new Set(
      plan?.changes.map(({ path }) => path && shortNameOfField(schema, path)),
    );
    return field && others.length === 0 ? `Change ${inSentence(field)} of ${where}` : `Change ${where}`;
  }

  const pullRequest = usePullRequest({
    request,
    plan: empty || blocked ? undefined : plan,
    suggestedTitle: suggestedTitle(),
    consent,
    onStored: onProposed,
  });
  const sending = write.sending || pullRequest.sending;

  const issueList = issues && (
    <IssueList
      title={blocked ? 'This cannot be saved as it is' : 'Worth checking'}
      schema={schema}
      issues={issues.filter(({ deferred }) => !deferred)}
      onReveal={reveal}
    />
  );

  const leftBehindList = (
    <IssueList title="Not carried over as it was" schema={schema} issues={leftBehind} onReveal={reveal} />
  );

  return (
    <Dialog size={760} title={title} onClose={sending ? () => {} : onClose}>
      {(Boolean(error) || write.planChanged) && (
        <div ref={scrollTo} className={classes.failure}>
          {error && blocked ? issueList : <WriteFailure write={write} />}
        </div>
      )}
      {!plan && !error && <Loading rows={3} />}
      {empty && (
        <NothingToSend
          schema={schema}
          plan={plan}
          isWhole={leftBehind.length === 0}
          onOutdated={onOutdated}
        />
      )}
      {empty && leftBehindList}
      {plan && !empty && (
        <>
          {purpose}
          {pullRequest.others}
          {pullRequest.files}
          <ConsequencesNotice plan={pullRequest.plan ?? plan} onReplan={write.replan} />
          {!error && issueList}
          {leftBehindList}
          {plan.changes.length > 0 && (
            <ChangeList schema={schema} changes={plan.changes} creating={creating} />
          )}
          {children}
          <WriteOptions form={optionsForm} changes={plan.changes} />
          <RequestDetails plan={plan} />
          {pullRequest.fields}
          {!blocked && consent.noteField}
        </>
      )}
      <WriteButtons
        write={write}
        consent={blocked || empty ? { ...consent, checkbox: null } : consent}
        ready={!empty && !planning && !blocked && !isUnsettled(write) && !pullRequest.sending}
        mainButton={pullRequest.button}
        proposeButton={pullRequest.proposeButton}
        label={plan && 'Apply'}
        danger={plan?.impact === 'replaces-nodes'}
        suggestedTitle={suggestedTitle()}
        cancel={
          <Button variant="default" disabled={sending} onClick={onClose}>
            Keep editing
          </Button>
        }
        leavesForGood={creating}
        onProposed={onProposed}
      />
    </Dialog>
  );
}
