import type { RefObject } from 'react';

/** Notices are at the top of the form, where someone who has scrolled would miss them. */
export function showNotice({ current }: RefObject<HTMLElement | null>): void {
  current?.scrollIntoView({ block: 'center' });
  current?.focus();
}
