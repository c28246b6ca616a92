import { parentPointer, type Pointer } from '#core/pointer.ts';

const CONTROLS = 'input, select, textarea, [contenteditable="true"]';

export function tabStops(within: Element): HTMLElement[] {
  const candidates = within.querySelectorAll<HTMLElement>(`${CONTROLS}, button, a[href], [tabindex]`);
  return [...candidates].filter((element) => element.tabIndex >= 0 && !element.matches(':disabled'));
}

/** Focuses a field's own input rather than a button beside it; of a radio group, the one that is chosen. */
export function focusControl(wrapper: HTMLElement): void {
  const stops = tabStops(wrapper);
  const control = stops.find((element) => element.matches(CONTROLS)) ?? stops[0];
  const chosen = control?.closest('[role="radiogroup"]')?.querySelector<HTMLElement>(':checked');
  // A locked field has nothing else to take the focus, and its reason should be read out.
  if (!control) wrapper.tabIndex = -1;
  (chosen ?? control ?? wrapper).focus({ preventScroll: true });
}

/** The wrapper of a field; failing that, of the first field inside it, or of the nearest one around it. */
export function findField(form: Element, path: Pointer): HTMLElement | undefined {
  const exact = form.querySelector<HTMLElement>(`[data-field="${CSS.escape(path)}"]`);
  const found = exact ?? form.querySelector<HTMLElement>(`[data-field^="${CSS.escape(`${path}/`)}"]`);
  return found ?? (path === '' ? undefined : findField(form, parentPointer(path)));
}
