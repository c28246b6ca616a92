const MARK = 'data-autofocus';

/**
 * A ref for a dialog or a menu, or for any element in one. Mantine focuses their marked element on a timer. Keys
 * pressed before that would reach the page behind, so the focus moves at once; and the mark follows it, so that the
 * timer cannot take it from wherever the user has gone since.
 */
export function takeFocus(inside: HTMLElement | null): (() => void) | undefined {
  const layer = inside?.closest<HTMLElement>('[role="dialog"], [role="menu"]');
  if (!layer) return undefined;
  let marked = layer.querySelector<HTMLElement>(`[${MARK}]`) ?? layer.querySelector('button') ?? layer;
  function follow({ target }: FocusEvent): void {
    if (!(target instanceof HTMLElement)) return;
    marked.removeAttribute(MARK);
    marked = target;
    marked.setAttribute(MARK, '');
  }
  layer.addEventListener('focusin', follow);
  marked.focus({ preventScroll: true });
  return () => layer.removeEventListener('focusin', follow);
}
