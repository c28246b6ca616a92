import { useEffect, useState, type RefObject } from 'react';
import type { FormSection } from '#core/form/layout.ts';

type Main = RefObject<HTMLElement | null>;

function sectionAround(element: Element): number | undefined {
  const index = element.closest('[data-section]')?.getAttribute('data-section');
  return index ? Number(index) : undefined;
}

/** The section that is being edited, while its field is in sight; otherwise the one at the top of the viewport. */
export function useCurrentSection(sections: FormSection[], main: Main): number {
  const [topmost, setTopmost] = useState<number>();
  const [focused, setFocused] = useState<number>();

  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        const entered = entries.findLast((entry) => entry.isIntersecting);
        if (entered) setTopmost(sectionAround(entered.target));
      },
      // A thin line just below the top of the viewport.
      { root: document, rootMargin: '-14% 0px -85% 0px' },
    );
    for (const section of main.current?.querySelectorAll('[data-section]') ?? []) observer.observe(section);
    return () => observer.disconnect();
  }, [sections, main]);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      const latest = entries.at(-1);
      setFocused(latest?.isIntersecting ? sectionAround(latest.target) : undefined);
    });
    function follow({ target }: FocusEvent): void {
      observer.disconnect();
      if (target instanceof Element) observer.observe(target);
    }
    const element = main.current;
    // A link to a field may have focused it already.
    const already = element?.querySelector(':focus');
    if (already) observer.observe(already);
    element?.addEventListener('focusin', follow);
    return () => {
      element?.removeEventListener('focusin', follow);
      observer.disconnect();
    };
  }, [main]);

  return focused ?? topmost ?? 0;
}
