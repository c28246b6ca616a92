import { Box, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { segments, type Place } from '#core/address.ts';
import type { Starter } from '#core/api/kinds.ts';
import type { JsonObject } from '#core/json.ts';
import { useGateway } from '#src/api/context.ts';
import { kindPath } from '#src/api/queries.ts';
import { ParametersForm } from '#src/components/form/ParametersForm.tsx';
import { Dialog } from '#src/components/ui/Dialog.tsx';

interface Props {
  place: Place;
  starter: Starter;
  onDraft: (draft: JsonObject) => void;
  /** Given when there is a form to go back to: the panel is then a dialog over it. */
  onClose?: () => void;
}

/** Asks what to start from, and fetches the draft. Nothing is created yet. */
export function StarterPanel({ place, starter, onDraft, onClose }: Props): ReactNode {
  const gateway = useGateway();
  const { mutate, isPending, error } = useMutation({
    mutationFn: (parameters: JsonObject) =>
      gateway.request('POST', `${kindPath(place)}/starters/${segments(starter.name)}`, {
        query: { parent: place.parent },
        body: { parameters },
      }),
    onSuccess: ({ draft }) => onDraft(draft),
  });
  const content = (
    <>
      <p className="ff-secondary">{starter.description}</p>
      <ParametersForm
        schema={starter.parameters}
        submitLabel="Load draft"
        pending={isPending}
        error={error}
        onSubmit={mutate}
        onCancel={onClose}
      />
    </>
  );
  if (onClose) {
    return (
      <Dialog size={600} title={starter.title} onClose={onClose}>
        {content}
      </Dialog>
    );
  }
  return (
    <Stack component="section" className="ff-frame" maw={640} p={20}>
      <Box component="h2" mb={-12} fz={17}>
        {starter.title}
      </Box>
      {content}
    </Stack>
  );
}
