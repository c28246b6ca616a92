import { createContext, use, useMemo, useRef, useSyncExternalStore } from 'react';
import { equal, type Json } from '#core/json.ts';
import { getAt, isWithin, type Pointer } from '#core/pointer.ts';
import type { DocumentForm, FormState, Setting } from './DocumentForm.ts';
import type { Subscribe } from './subscribers.ts';

export const FormContext = createContext<DocumentForm | undefined>(undefined);

export function useDocumentForm(): DocumentForm {
  const form = use(FormContext);
  if (!form) throw new Error('A field needs a <FormContext> above it.');
  return form;
}

/** Redraws when the selected part's content changes, so `select` may build it afresh each time. */
function useSelected<Part>(subscribe: Subscribe, select: () => Part): Part {
  const last = useRef<Part>(undefined);
  return useSyncExternalStore(subscribe, () => {
    const part = select();
    if (!equal(part as Json, last.current as Json)) last.current = part;
    return last.current as Part;
  });
}

/** Any part of the form's state. It is selected again at every keystroke, so a field uses one of the two below. */
export function useFormPart<Part>(select: (state: FormState) => Part): Part {
  const form = useDocumentForm();
  return useSelected(form.subscribe, () => select(form.state));
}

/** A part that does not depend on the draft. */
export function useSetting<Part>(select: (setting: Setting) => Part): Part {
  const form = useDocumentForm();
  return useSelected(form.subscribeToSetting, () => select(form.state));
}

/** A part that depends on the draft only at `path`. */
export function useValuePart<Part>(
  path: Pointer,
  select: (value: Json | undefined, setting: Setting) => Part,
): Part {
  const form = useDocumentForm();
  const subscribe = useMemo(() => form.subscriberAt(path), [form, path]);
  return useSelected(subscribe, () => select(getAt(form.state.draft, path), form.state));
}

/** Whether the field being brought into view is one of these, or inside one. */
export function useHoldsTarget(paths: Pointer[]): boolean {
  return useSetting(
    ({ target }) => target !== undefined && paths.some((path) => isWithin(target.path, path)),
  );
}
