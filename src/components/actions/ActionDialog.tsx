import { Button, Stack } from '@mantine/core';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { segments } from '#core/address.ts';
import type { Action } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { isError } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import { resourcePath } from '#src/api/client.ts';
import { nameInCluster } from '#src/api/estate.ts';
import { useRefreshAll } from '#src/api/queries.ts';
import { usePlannedWrite } from '#src/api/writes.ts';
import { useToast } from '#src/app/toasts.tsx';
import { IssueList } from '#src/components/form/IssueList.tsx';
import { ParametersForm } from '#src/components/form/ParametersForm.tsx';
import {
  ConsequencesNotice,
  isUnsettled,
  RequestDetails,
  useConsent,
  WriteFailure,
} from '#src/components/review/parts.tsx';
import { WriteButtons } from '#src/components/review/WriteButtons.tsx';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import type { ActionRequest } from './Operations.tsx';

const NO_OPTIONS = {};
const NO_SCHEMA = {};

interface Props extends ActionRequest {
  resource: Resource;
  onClose: () => void;
}

/** Asks for an action's parameters, if it has any, and then for a confirmation of its plan. */
export function ActionDialog({ resource, action, parameters: given, onClose }: Props): ReactNode {
  const asks = !given && Object.keys(action.parameters?.properties ?? {}).length > 0;
  const [parameters, setParameters] = useState(asks ? undefined : (given ?? {}));
  return (
    <Dialog
      size={600}
      title={`${action.title}: ${resource.name}`}
      closeOnClickOutside={false}
      onClose={onClose}
    >
      {/* Hidden rather than unmounted, so that going back finds the values as they were. */}
      {asks && (
        <Stack display={parameters && 'none'}>
          <p>{action.effect}</p>
          <ParametersForm
            schema={action.parameters}
            submitLabel="Continue"
            pending={false}
            error={undefined}
            onSubmit={setParameters}
            onCancel={onClose}
          />
        </Stack>
      )}
      {parameters && (
        <Confirmation
          resource={resource}
          action={action}
          parameters={parameters}
          onBack={asks ? () => setParameters(undefined) : undefined}
          onClose={onClose}
        />
      )}
    </Dialog>
  );
}

interface ConfirmationProps {
  resource: Resource;
  action: Action;
  parameters: JsonObject;
  onBack?: () => void;
  onClose: () => void;
}

function Confirmation({ resource, action, parameters, onBack, onClose }: ConfirmationProps): ReactNode {
  const toast = useToast();
  const refreshAll = useRefreshAll();
  const write = usePlannedWrite(
    {
      method: 'POST',
      path: `${resourcePath(resource)}/actions/${segments(action.name)}`,
      body: { parameters },
    },
    NO_OPTIONS,
    ({ message }) => {
      toast(`${nameInCluster(resource)}: ${message}`);
      onClose();
      void refreshAll();
    },
  );
  const { plan, planning, sending, error } = write;
  const back = useRef<HTMLButtonElement>(null);
  // The button that led here has just been hidden, and the focus with it.
  useEffect(() => back.current?.focus(), []);
  const consent = useConsent(plan);
  const ready = plan && !planning && !plan.issues.some(isError) && !isUnsettled(write);

  return (
    <Stack>
      {!plan?.consequences.notes.includes(action.effect) && <p>{action.effect}</p>}
      {plan ? <ConsequencesNotice plan={plan} /> : !error && <Loading rows={2} />}
      {plan && (
        <IssueList title="Before you run it" schema={action.parameters ?? NO_SCHEMA} issues={plan.issues} />
      )}
      {plan && <RequestDetails plan={plan} />}
      {consent.noteField}
      <WriteFailure write={write} />
      <WriteButtons
        write={write}
        consent={consent}
        ready={ready === true}
        label={action.title}
        danger={plan?.consequences.disruptive === true}
        suggestedTitle={`${action.title}: ${nameInCluster(resource)}`}
        cancel={
          <Button variant="default" ref={back} disabled={sending} onClick={onBack ?? onClose}>
            {onBack ? 'Back' : 'Cancel'}
          </Button>
        }
        onProposed={onClose}
      />
    </Stack>
  );
}
