import { useEffect, useState, type RefCallback } from 'react';
import { stopUndoBehind } from './behindDialog.ts';
import { keepFocus } from './keepFocus.ts';
import { takeFocus } from './takeFocus.ts';

/** The focused element, also inside a shadow root, where `document.activeElement` stops at the host. */
function focusedElement(root: DocumentOrShadowRoot = document): Element | null {
  const element = root.activeElement;
  return element?.shadowRoot?.activeElement ? focusedElement(element.shadowRoot) : element;
}

function takeKeyboard(inside: HTMLElement | null): () => void {
  const releases = [takeFocus(inside), keepFocus(inside), inside && stopUndoBehind(inside)];
  return () => releases.forEach((release) => release?.());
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
  return takeKeyboard;
}
