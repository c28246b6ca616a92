/**
 * A ref. A button that removes itself would leave the focus on the body, from where Tab can walk out of a dialog and a
 * screen reader starts again at the top. This gives it to the nearest element around the button that is still there.
 */
export function keepFocus(root: HTMLElement | null): (() => void) | undefined {
  if (!root) return undefined;
  let path: HTMLElement[] = [];
  function follow(event: FocusEvent): void {
    path = event.composedPath().filter((each) => each instanceof HTMLElement);
  }
  const observer = new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    for (const element of path.filter(({ isConnected }) => isConnected)) {
      if (element.tabIndex < 0) {
        element.tabIndex = -1;
        element.style.outline = 'none';
      }
      element.focus({ preventScroll: true });
      if (document.activeElement !== document.body) return;
    }
  });
  root.addEventListener('focusin', follow);
  observer.observe(root, { childList: true, subtree: true });
  return () => {
    root.removeEventListener('focusin', follow);
    observer.disconnect();
  };
}
