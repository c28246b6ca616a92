/** Whether an open dialog covers `element`. A shortcut asks this of what it acts on, and does nothing if so. */
export function isBehindDialog(element: Element): boolean {
  // In a panel the root is its shadow root, and the host page's dialogs are not ours.
  const dialogs = (element.getRootNode() as ParentNode).querySelectorAll('[aria-modal="true"]');
  return [...dialogs].some((dialog) => !dialog.contains(element));
}

/**
 * A browser has one undo history for all of a page's inputs, so Ctrl+Z in a dialog edits whichever was typed into
 * last. This stops it from reaching those behind the dialog, until the returned function is called.
 */
export function stopUndoBehind(dialog: Element): () => void {
  const root = dialog.getRootNode();
  function stop(event: Event): void {
    const undoing = event instanceof InputEvent && event.inputType.startsWith('history');
    if (!undoing || !(event.target instanceof Element) || !isBehindDialog(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  root.addEventListener('beforeinput', stop, { capture: true });
  return () => root.removeEventListener('beforeinput', stop, { capture: true });
}
