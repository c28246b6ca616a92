import { useCallback, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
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
import { Stale } from '#src/components/machines/Stale.tsx';

const PAUSE_MS = 200;

/** Matching needs no secret, so none is sent along at every pause in typing. */
function useVisible(document: JsonObject): JsonObject {
  const schema = useSetting((state) => state.schema);
  return useMemo(() => redactDocument(schema, document, 'sensitive').document, [schema, document]);
}

/** The draft as it was when typing last paused. Only edits to the places that decide which machines match count. */
function usePausedDraft(reads: Pointer[]): { draft: JsonObject; isBehind: boolean } {
  const form = useDocumentForm();
  const [draft, setDraft] = useState(form.state.draft);
  const [isBehind, setBehind] = useState(false);
  const seen = useRef(draft);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => {
    function catchUp(): void {
      setDraft(seen.current);
      setBehind(false);
    }
    function follow(): void {
      if (seen.current === form.state.draft || agreeAt(reads, seen.current, form.state.draft)) return;
      seen.current = form.state.draft;
      setBehind(true);
      clearTimeout(timer.current);
      timer.current = setTimeout(catchUp, PAUSE_MS);
    }
    follow();
    return form.subscribe(follow);
  }, [form, reads]);
  useEffect(() => () => clearTimeout(timer.current), []);
  return { draft, isBehind };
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
  const { draft, isBehind } = usePausedDraft(reads);
  return (
    <Stale when={isBehind}>
      <MachinePanel place={place} draft={useVisible(draft)} onApply={onApply} onNotes={onNotes} />
    </Stale>
  );
}

export function ReviewedMachines({ place }: { place: Place }): ReactNode {
  const creating = useSetting(({ stored }) => stored === undefined);
  const before = useVisible(useSetting(({ base }) => base));
  const after = useVisible(useFormPart(({ draft }) => draft));
  return <MachineComparison place={place} before={creating ? undefined : before} after={after} />;
}
