import { useEffect, useState } from 'react';

/** The focused element, also inside a shadow root, where `document.activeElement` stops at the host. */
function focusedElement(root: DocumentOrShadowRoot = document): Element | null {
  const element = root.activeElement;
  return element?.shadowRoot?.activeElement ? focusedElement(element.shadowRoot) : element;
}

/** For a dialog that is mounted open: when it goes, the focus returns to whatever opened it. */
export function useReturnFocus(): void {
  const [opener] = useState(() => focusedElement());
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
    [opener],
  );
}
