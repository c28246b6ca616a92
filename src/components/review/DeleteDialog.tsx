import { Button, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { inSentence } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import { resourcePath } from '#src/api/client.ts';
import { hasCode } from '#src/api/error.ts';
import { nameInCluster } from '#src/api/estate.ts';
import { useRefreshAll } from '#src/api/queries.ts';
import { usePlannedWrite } from '#src/api/writes.ts';
import { useHostEvents } from '#src/app/host.ts';
import { useToast } from '#src/app/toasts.tsx';
import { IssueList } from '#src/components/form/IssueList.tsx';
import { useSmallForm } from '#src/components/form/ParametersForm.tsx';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import {
  ConsequencesNotice,
  isUnsettled,
  RequestDetails,
  useConsent,
  useOptions,
  WriteFailure,
} from './parts.tsx';
import { WriteButtons } from './WriteButtons.tsx';
import { WriteOptions } from './WriteOptions.tsx';

interface Props {
  resource: Resource;
  kind: KindDescription;
  onClose: () => void;
  onDeleted: () => void;
}

/** A delete gets the same review as any other write, and asks for the name as well. */
export function DeleteDialog({ resource, kind, onClose, onDeleted }: Props): ReactNode {
  const toast = useToast();
  const { emit } = useHostEvents();
  const refreshAll = useRefreshAll();
  const [typed, setTyped] = useState('');
  const optionsForm = useSmallForm(kind.options.delete);

  // The gateway answers with a body only while the provider is still deleting.
  const write = usePlannedWrite(
    { method: 'DELETE', path: resourcePath(resource), body: {} },
    useOptions(optionsForm),
    (answer) => {
      toast(`${answer === undefined ? 'Deleted' : 'Deleting'} ${nameInCluster(resource)}`, 'success');
      emit('deleted', resource);
      onDeleted();
      void refreshAll();
    },
  );
  const { plan, planning, sending, error } = write;
  const consent = useConsent(plan);
  const ready =
    plan && !planning && !plan.issues.some(isError) && !isUnsettled(write) && !hasCode(error, 'not-found');

  return (
    <Dialog size={760} title={`Delete ${resource.name}`} onClose={sending ? () => {} : onClose}>
      {plan ? <ConsequencesNotice plan={plan} onReplan={write.replan} /> : !error && <Loading rows={2} />}
      {plan && <IssueList title="Before you delete it" schema={kind.schema} issues={plan.issues} />}
      <WriteOptions form={optionsForm} />
      {plan && <RequestDetails plan={plan} />}
      <TextInput
        label={
          <>
            Type <code>{resource.name}</code> to confirm
          </>
        }
        autoComplete="off"
        spellCheck={false}
        data-autofocus
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      {consent.noteField}
      <WriteFailure write={write} />
      <WriteButtons
        write={write}
        consent={consent}
        ready={ready === true && typed.trim() === resource.name.trim()}
        label={`Delete ${inSentence(kind.title)}`}
        danger
        suggestedTitle={`Delete ${nameInCluster(resource)}`}
        cancel={
          <Button variant="default" disabled={sending} onClick={onClose}>
            Cancel
          </Button>
        }
        onProposed={onClose}
      />
    </Dialog>
  );
}
