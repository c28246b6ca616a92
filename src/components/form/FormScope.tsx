import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { isBehindDialog } from '#src/components/ui/behindDialog.ts';
import { useHasElapsed } from '#src/components/ui/useHasElapsed.ts';
import { findField, focusControl } from './parts/focus.ts';
import { FormContext } from './state/context.ts';
import type { DocumentForm } from './state/DocumentForm.ts';
import { widgets } from './widgets/registry.ts';
import { WidgetsContext } from './widgets/widget.tsx';

/** What a form can do without at first, such as CEL, loads this long after it became usable. */
export const EXTRAS_AFTER_MS = 600;
/** Fields that mount around a target move it, so it is centred again for this many frames. */
const CENTRING_FRAMES = 6;
/** After one of these, the view and the focus are the user's again. */
const USER_MOVES = ['keydown', 'pointerdown', 'input', 'wheel'];

interface Props {
  form: DocumentForm;
  className?: string;
  children: ReactNode;
}

/** Gives the fields inside their form, brings the one that is asked for into view, and handles undo. */
export function FormScope({ form, className, children }: Props): ReactNode {
  const root = useRef<HTMLDivElement>(null);

  const loadExtras = useHasElapsed(EXTRAS_AFTER_MS);
  useEffect(() => {
    if (loadExtras) void form.finishLoading();
  }, [form, loadExtras]);

  useEffect(() => (root.current ? followTarget(form, root.current) : undefined), [form]);

  function onKeyDown(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const inForm =
      event.target instanceof Element &&
      root.current?.contains(event.target) &&
      !keepsOwnHistory(event.target);
    if (!inForm || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    if (isBehindDialog(event.currentTarget)) return;
    if (key === 'y' || event.shiftKey) form.redo();
    else form.undo();
  }

  return (
    <FormContext value={form}>
      <WidgetsContext value={widgets}>
        <div ref={root} role="presentation" className={className} onKeyDown={onKeyDown}>
          {children}
        </div>
      </WidgetsContext>
    </FormContext>
  );
}

/** A code editor or a search box, where an undo is meant for its text and not for some other field. */
function keepsOwnHistory(element: Element): boolean {
  return element.closest('.cm-editor, [data-searching="true"]') !== null;
}

function followTarget(form: DocumentForm, root: HTMLElement): () => void {
  let followed: typeof form.state.target;
  let frame = 0;

  function centre(framesLeft: number, focused?: Element): void {
    const wrapper = followed && findField(root, followed.path);
    if (!wrapper) return;
    const { top, height } = wrapper.getBoundingClientRect();
    const comfortable = top > 80 && top + Math.min(height, innerHeight / 2) < innerHeight - 80;
    if (!comfortable)
      wrapper.scrollIntoView({ block: height > innerHeight / 2 ? 'start' : 'center', behavior: 'instant' });
    if (wrapper !== focused) focusControl(wrapper);
    if (framesLeft > 0) frame = requestAnimationFrame(() => centre(framesLeft - 1, wrapper));
  }

  const stop = (): void => cancelAnimationFrame(frame);

  function onChange(): void {
    if (form.state.target === followed) return;
    followed = form.state.target;
    // As soon as React has mounted it: a frame later, the next keystroke could already have gone astray.
    queueMicrotask(() => {
      stop();
      centre(CENTRING_FRAMES);
    });
  }

  onChange();
  const unsubscribe = form.subscribe(onChange);
  for (const type of USER_MOVES) root.addEventListener(type, stop, { capture: true, passive: true });
  return () => {
    unsubscribe();
    for (const type of USER_MOVES) root.removeEventListener(type, stop, { capture: true });
    stop();
  };
}
