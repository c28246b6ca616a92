import { useCallback, useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import { equal, type JsonObject } from '#core/json.ts';
import type { Edit } from '#core/machines/query.ts';
import { agreeAt } from '#core/machines/reads.ts';
import type { Pointer } from '#core/pointer.ts';
import { redactDocument } from '#core/redaction/documents.ts';
import { useDocumentForm, useFormPart, useSetting } from '#src/components/form/state/context.ts';
import { MachinePanel } from '#src/components/machines/MachinePanel.tsx';
import { MachineComparison } from '#src/components/machines/MachineComparison.tsx';
import type { MachineNotes } from '#src/components/machines/notes.ts';

/** Matching needs no secret, so none is sent along at every pause in typing. */
function useVisible(document: JsonObject): JsonObject {
  const schema = useSetting((state) => state.schema);
  return useMemo(() => redactDocument(schema, document, 'sensitive').document, [schema, document]);
}

/** The draft, renewed only by edits to the places that decide which machines match. */
function useDraftAt(reads: Pointer[]): JsonObject {
  const form = useDocumentForm();
  const [draft, setDraft] = useState(form.state.draft);
  useEffect(() => {
    function follow(): void {
      if (!agreeAt(reads, draft, form.state.draft)) setDraft(form.state.draft);
    }
    follow();
    return form.subscribe(follow);
  }, [form, reads, draft]);
  return draft;
}

/** The machines that the draft allows, with the panel's findings marked in the form. */
export function LiveMachines({
  place,
  onCount,
}: {
  place: Place;
  onCount: (count: number | undefined) => void;
}): ReactNode {
  const form = useDocumentForm();
  const [reads, setReads] = useState<Pointer[]>(['']);
  const onNotes = useCallback(
    (notes: MachineNotes) => {
      form.setOptionNotes(notes.options);
      form.remark('machines', notes.clashes);
      setReads((known) => (equal(known, notes.reads) ? known : notes.reads));
      onCount(notes.total);
    },
    [form, onCount],
  );
  const onApply = useCallback((edits: Edit[]) => form.edit(edits), [form]);
  return (
    <MachinePanel place={place} draft={useVisible(useDraftAt(reads))} onApply={onApply} onNotes={onNotes} />
  );
}

export function ReviewedMachines({ place }: { place: Place }): ReactNode {
  const creating = useSetting(({ stored }) => stored === undefined);
  const before = useVisible(useSetting(({ base }) => base));
  const after = useVisible(useFormPart(({ draft }) => draft));
  return <MachineComparison place={place} before={creating ? undefined : before} after={after} />;
}
