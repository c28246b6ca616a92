import { useCallback, useMemo, type ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { JsonObject } from '#core/json.ts';
import { hide } from '#core/secrets.ts';
import { useDocumentForm, useFormPart, useSetting } from '#src/components/form/state/context.ts';
import { MachinePanel } from '#src/components/machines/MachinePanel.tsx';
import { MachineComparison } from '#src/components/machines/MachineComparison.tsx';
import type { MachineNotes } from '#src/components/machines/notes.ts';

/** Matching needs no secret, so none is sent along at every pause in typing. */
function useVisible(side: 'draft' | 'base'): JsonObject {
  const schema = useSetting((state) => state.schema);
  const document = useFormPart((state) => state[side]);
  return useMemo(() => hide(schema, document, 'sensitive').document, [schema, document]);
}

/** The machines that the draft allows, with the panel's findings marked in the form. */
export function LiveMachines({ place }: { place: Place }): ReactNode {
  const form = useDocumentForm();
  const onNotes = useCallback(
    ({ options, clashes }: MachineNotes) => {
      form.setOptionNotes(options);
      form.remark('machines', clashes);
    },
    [form],
  );
  return (
    <MachinePanel
      place={place}
      draft={useVisible('draft')}
      onApply={(edits) => form.edit(edits)}
      onNotes={onNotes}
    />
  );
}

export function ReviewedMachines({ place }: { place: Place }): ReactNode {
  const creating = useSetting(({ stored }) => stored === undefined);
  const before = useVisible('base');
  return (
    <MachineComparison place={place} before={creating ? undefined : before} after={useVisible('draft')} />
  );
}
