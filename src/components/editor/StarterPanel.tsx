import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { Starter } from '#core/api/kinds.ts';
import type { JsonObject } from '#core/json.ts';
import { useGateway } from '#src/api/context.ts';
import { kindPath } from '#src/api/queries.ts';
import { ParametersForm } from '#src/components/form/ParametersForm.tsx';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import classes from './Editor.module.css';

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
      gateway.request<{ draft: JsonObject }>(
        'POST',
        `${kindPath(place)}/starters/${encodeURIComponent(starter.name)}`,
        {
          query: { parent: place.parent },
          body: { parameters },
        },
      ),
    onSuccess: ({ draft }) => onDraft(draft),
  });
  const content = (
    <>
      <p className={classes.starterAbout}>{starter.description}</p>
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
    <section className={classes.starter}>
      <h2>{starter.title}</h2>
      {content}
    </section>
  );
}
