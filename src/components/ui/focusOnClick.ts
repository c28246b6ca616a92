/**
 * Safari focuses a clicked button, checkbox or radio only if it has a `tabindex`. Without the focus, a dialog has no
 * opener to return to and Tab starts from the top. So each gets its own value spelled out, just before the press.
 */
export function focusOnClick(root: EventTarget): void {
  function spellOut({ target }: Event): void {
    const pressed = target instanceof Element && target.closest('button, input, label');
    const control = pressed instanceof HTMLLabelElement ? pressed.control : pressed;
    if (control instanceof HTMLElement) control.setAttribute('tabindex', String(control.tabIndex));
  }
  root.addEventListener('mousedown', spellOut, { capture: true });
}
