// These functions are sent to the page as text, so each stands alone.

export type Step = { css: string } | { role: string; name?: string; pattern?: string };

/** Gives null until Testing Library is in the page. Also hands over what `watchForFaults` has seen. */
export function search(steps: Step[]): { found: Element[]; faults: string[] } | null {
  const { testingLibrary, faults = [] } = window;
  if (!testingLibrary) return null;
  let found: Element[] = [document.body];
  for (const step of steps) {
    found = found.flatMap((element) => {
      const within = element.shadowRoot ?? element;
      if ('css' in step) return [...within.querySelectorAll(step.css)];
      // Firefox runs each script in a realm of its own, whose RegExp the library would not know.
      const name = step.pattern ? new testingLibrary.RegExp(step.pattern) : step.name;
      // The browser knows far sooner than the library what is hidden.
      const all = testingLibrary.queryAllByRole(within, step.role, { name, hidden: true });
      return all.filter((each) => each.checkVisibility({ visibilityProperty: true }));
    });
  }
  return { found, faults: faults.splice(0) };
}

export function watchForFaults(): void {
  const faults: string[] = (window.faults = []);
  addEventListener('error', ({ message }) => faults.push(message));
  addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => faults.push(violatedDirective));
}

/**
 * Brings an element into sight, and gives its middle or the reason why it cannot be clicked yet. The page may still
 * move before the press: one that lands elsewhere is swallowed, and `window.missed` says so.
 */
export function aim(element: Element): { x: number; y: number } | string {
  if (element.matches(':disabled, [aria-disabled="true"]')) return 'it is disabled';
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { left, top, width, height } = element.getBoundingClientRect();

  window.aiming?.abort();
  window.aiming = new AbortController();
  window.missed = true;
  let isOnTarget = false;
  function judge(event: Event): void {
    const hits = event.composedPath().includes(element);
    if (event.type === 'pointerdown') isOnTarget = hits;
    if (event.type === 'click') {
      window.missed = !(isOnTarget && hits);
      window.aiming.abort();
    }
    if (isOnTarget && (hits || event.type !== 'click')) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
    addEventListener(type, judge, { capture: true, signal: window.aiming.signal });
  return { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
}
