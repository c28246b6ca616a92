import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { Activity, Operation } from '#core/api/kinds.ts';
import type { SavedResource } from '#core/api/resources.ts';
import { fieldAt } from '#core/form/field.ts';
import { counted, describeValue } from '#core/form/words.ts';
import { unique } from '#core/machines/collections.ts';
import type { Schema } from '#core/schema/types.ts';
import { joinWords } from '#core/validation/wording.ts';
import type { ActionRequest } from '#src/components/actions/Operations.tsx';
import { nameOfField } from '#src/components/form/nameOfField.ts';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';

interface Props {
  schema: Schema;
  activity: Activity | undefined;
  /** By the provider's clock, like the operations. */
  savedAt: string | undefined;
  onRequest: (request: ActionRequest) => void;
}

const MOST_NAMED = 8;

/** What is left to know, or to do, after the save that led here. */
export function SaveReport({ schema, activity, savedAt, onRequest }: Props): ReactNode {
  const location = useLocation();
  const navigate = useNavigate();
  const write = (location.state as { saved?: SavedResource['write'] } | null)?.saved;
  if (!write) return null;

  const carriesSave = ({ state, startedAt = '' }: Operation): boolean =>
    state === 'running' || (state === 'succeeded' && Date.parse(startedAt) >= Date.parse(savedAt ?? ''));
  const suggested = (activity?.actions ?? []).filter(
    ({ name }) =>
      write.suggestedActions.includes(name) &&
      !activity?.operations.some((operation) => operation.action === name && carriesSave(operation)),
  );
  const waiting = unique((write.awaitingRoll ?? []).map((path) => nameOfField(schema, path)));
  return (
    <>
      {write.notApplied.length > 0 && (
        <Notice
          tone="warning"
          role="alert"
          title={`${counted(write.notApplied.length, 'change')} did not stick`}
        >
          <p>The provider accepted the save, but reads back differently.</p>
          {write.notApplied.map(({ path, expected, actual }) => {
            const field = fieldAt(schema, path).schema;
            const hidden = expected === undefined && actual === undefined;
            return (
              <p key={path}>
                {nameOfField(schema, path)}
                {!hidden &&
                  `: you saved “${describeValue(field, expected)}”, and it is “${describeValue(field, actual)}”.`}
              </p>
            );
          })}
        </Notice>
      )}
      {suggested.length > 0 && (
        <Notice
          title={`Running nodes do not have ${waiting.length > 1 ? 'these changes' : 'this change'} yet`}
          actions={
            <>
              <Button
                variant="subtle"
                size="xs"
                onClick={() => void navigate(location, { replace: true, state: null })}
              >
                Not now
              </Button>
              {suggested.map((action) => (
                <GuardedButton
                  key={action.name}
                  variant="default"
                  size="xs"
                  denied={action.denied}
                  onClick={() => onRequest({ action })}
                >
                  {action.title}
                </GuardedButton>
              ))}
            </>
          }
        >
          {waiting.length > 0 && (
            <p>
              Waiting for a roll: <strong>{joinWords(waiting, 'and', MOST_NAMED)}</strong>.
            </p>
          )}
          <p>
            New nodes get {waiting.length > 1 ? 'them' : 'it'} from now on. You can leave the others as they
            are, or replace them now.
          </p>
        </Notice>
      )}
    </>
  );
}
