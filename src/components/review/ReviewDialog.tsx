import { Button } from '@mantine/core';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import type { SavedResource } from '#core/api/resources.ts';
import { isError } from '#core/issue.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { ApiError } from '#src/api/error.ts';
import { usePlannedWrite, type Write } from '#src/api/writes.ts';
import { IssueList } from '#src/components/form/IssueList.tsx';
import { SmallFields, useSmallForm } from '#src/components/form/ParametersForm.tsx';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { ChangeList } from './ChangeList.tsx';
import {
  ConsequencesNotice,
  isUnsettled,
  RequestDetails,
  useConsent,
  useOptions,
  WriteFailure,
} from './parts.tsx';
import classes from './Review.module.css';

interface Props {
  title: string;
  form: DocumentForm;
  write: Write;
  options: Schema | undefined;
  /** More about the plan, drawn after its changes. */
  children?: ReactNode;
  onClose: () => void;
  onSaved: (saved: SavedResource) => void;
  /** Every failure, so that the editor can act on those that it can mend, such as a clash. */
  onFailed: (error: ApiError) => void;
}

/** A failure appears at the top, while the user is at the bottom, by the button. */
const scrollTo = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

/** The gateway's plan for a draft, and the one button that saves it. */
export function ReviewDialog({
  title,
  form,
  write: request,
  options,
  children,
  onClose,
  onSaved,
  onFailed,
}: Props): ReactNode {
  const { schema } = form.state;
  const optionsForm = useSmallForm(options);
  const write = usePlannedWrite(request, useOptions(optionsForm), onSaved);
  const { plan, planning, sending, error } = write;
  const consent = useConsent(plan);
  const issues = (error instanceof ApiError && error.problem.issues) || plan?.issues;
  const empty = plan !== undefined && plan.request === null && !plan.issues.some(isError);
  const blocked = issues?.some(isError) === true;

  // What the provider refuses is marked at its field too, and stays there after this dialog is closed.
  useEffect(() => issues && form.remark('gateway', issues.filter(isError)), [form, issues]);
  const report = useEffectEvent(onFailed);
  useEffect(() => (error instanceof ApiError ? report(error) : undefined), [error]);

  function reveal(path: Pointer): void {
    onClose();
    form.reveal(path);
  }

  const issueList = issues && (
    <IssueList
      title={blocked ? 'This cannot be saved as it is' : 'Worth checking'}
      schema={schema}
      issues={issues.filter(({ deferred }) => !deferred)}
      onReveal={reveal}
    />
  );

  return (
    <Dialog size={760} title={title} onClose={sending ? () => {} : onClose}>
      <div className={classes.stack}>
        {(Boolean(error) || write.planChanged) && (
          <div ref={scrollTo} className={classes.failure}>
            {error && blocked ? issueList : <WriteFailure write={write} />}
          </div>
        )}
        {!plan && !error && <Loading rows={3} />}
        {empty && (
          <Notice role="status" title="No changes">
            The provider already holds exactly this, so there is nothing to send.
          </Notice>
        )}
        {plan && !empty && (
          <>
            <ConsequencesNotice plan={plan} />
            {!error && issueList}
            {plan.changes.length > 0 && (
              <ChangeList schema={schema} changes={plan.changes} creating={request.method === 'POST'} />
            )}
            {children}
            <SmallFields form={optionsForm} />
            <RequestDetails plan={plan} />
            {!blocked && consent.noteField}
          </>
        )}
        <div className={classes.buttons}>
          {!blocked && !empty && consent.checkbox}
          <Button variant="default" disabled={sending} onClick={onClose}>
            Keep editing
          </Button>
          {plan && (
            <Button
              color={plan.impact === 'replaces-nodes' ? 'red' : undefined}
              loading={sending}
              disabled={empty || planning || blocked || !consent.given || isUnsettled(write)}
              onClick={() => write.send(consent.note)}
            >
              Apply
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
