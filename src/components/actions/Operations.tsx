import type { ReactNode } from 'react';
import type { Activity, Operation } from '#core/api/kinds.ts';
import type { JsonObject } from '#core/json.ts';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { OperationCard } from './OperationCard.tsx';

export interface ActionRequest {
  action: Activity['actions'][number];
  /** Already known, as when an operation says how it is stopped. The user is then not asked. */
  parameters?: JsonObject;
}

interface Props {
  operations: Operation[];
  actions: Activity['actions'];
  onRequest: (request: ActionRequest) => void;
}

export function Operations({ operations, actions, onRequest }: Props): ReactNode {
  return operations.map((operation) => {
    const action = actions.find(({ name }) => name === operation.stop?.action);
    return (
      <OperationCard key={operation.id} operation={operation}>
        {action && operation.state === 'running' && (
          <GuardedButton
            variant="default"
            size="xs"
            denied={action.denied}
            onClick={() => onRequest({ action, parameters: operation.stop?.parameters })}
          >
            {action.title}
          </GuardedButton>
        )}
      </OperationCard>
    );
  });
}
