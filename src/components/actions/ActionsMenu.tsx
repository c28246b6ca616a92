import { Button } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Activity } from '#core/api/kinds.ts';
import { ChoiceMenu, MenuChoice } from '#src/components/ui/ChoiceMenu.tsx';
import type { ActionRequest } from './Operations.tsx';

interface Props extends Activity {
  onRequest: (request: ActionRequest) => void;
}

export function ActionsMenu({ actions, operations, onRequest }: Props): ReactNode {
  if (actions.length === 0) return null;
  const stops = operations.flatMap(({ state, stop }) => (state === 'running' && stop ? [stop] : []));
  return (
    <ChoiceMenu
      target={
        <Button variant="default" rightSection={<ChevronDown size={14} />}>
          Actions
        </Button>
      }
    >
      {actions.map((action) => (
        <MenuChoice
          key={action.name}
          label={action.title}
          denied={action.denied}
          onChoose={() =>
            onRequest({ action, parameters: stops.find((stop) => stop.action === action.name)?.parameters })
          }
        />
      ))}
    </ChoiceMenu>
  );
}
