import { useEffect, useState, type RefCallback } from 'react';

const MARK = 'data-autofocus';

/** The focused element, also inside a shadow root, where `document.activeElement` stops at the host. */
function focusedElement(root: DocumentOrShadowRoot = document): Element | null {
  const element = root.activeElement;
  return element?.shadowRoot?.activeElement ? focusedElement(element.shadowRoot) : element;
}

/**
 * Mantine focuses the marked element on a timer. Keys pressed before that would reach the page behind, so the focus
 * moves at once; and the mark follows it, so that the timer cannot take it from wherever the user has gone since.
 */
function takeFocus(inside: HTMLElement | null): (() => void) | undefined {
  const dialog = inside?.closest<HTMLElement>('[role="dialog"]');
  if (!dialog) return undefined;
  let marked = dialog.querySelector<HTMLElement>(`[${MARK}]`) ?? dialog.querySelector('button') ?? dialog;
  function follow({ target }: FocusEvent): void {
    if (!(target instanceof HTMLElement)) return;
    marked.removeAttribute(MARK);
    marked = target;
    marked.setAttribute(MARK, '');
  }
  dialog.addEventListener('focusin', follow);
  marked.focus({ preventScroll: true });
  return () => dialog.removeEventListener('focusin', follow);
}

/** For a dialog that is mounted open: a ref for any element in it. When it goes, the focus returns to its opener. */
export function useDialogFocus(): RefCallback<HTMLElement> {
  const [opener] = useState(() => focusedElement());
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
    [opener],
  );
  return takeFocus;
}
