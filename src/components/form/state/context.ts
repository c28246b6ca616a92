import { createContext, use, useMemo, useSyncExternalStore } from 'react';
import { isWithin, type Pointer } from '#core/pointer.ts';
import type { DocumentForm, FormState } from './DocumentForm.ts';

export const FormContext = createContext<DocumentForm | undefined>(undefined);

export function useDocumentForm(): DocumentForm {
  const form = use(FormContext);
  if (!form) throw new Error('A field needs a <FormContext> above it.');
  return form;
}

/** One part of the form's state. The component redraws when the part's identity changes. */
export function useFormPart<Part>(select: (state: FormState) => Part): Part {
  const form = useDocumentForm();
  return useSyncExternalStore(form.subscribe, () => select(form.state));
}

/** The same for a small part that is built afresh each time, and so is compared by content. */
export function useFormList<Item>(select: (state: FormState) => Item[]): Item[] {
  const text = useFormPart((state) => JSON.stringify(select(state)));
  return useMemo(() => JSON.parse(text) as Item[], [text]);
}

/** Whether the field being brought into view is one of these, or inside one. */
export function useHoldsTarget(paths: Pointer[]): boolean {
  return useFormPart(
    ({ target }) => target !== undefined && paths.some((path) => isWithin(target.path, path)),
  );
}
