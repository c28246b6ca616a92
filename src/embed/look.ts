import { useMediaQuery } from '@mantine/hooks';
import { useLayoutEffect } from 'react';
import type { PanelAttributes } from './contract.ts';

export interface PanelPlace {
  /** The custom element, in the host's page. */
  host: Element;
  root: HTMLElement;
  portal: HTMLElement;
}

/** Black or white, whichever reads better on the accent. */
const ON_ACCENT = 'oklch(from var(--ff-accent) clamp(0, (0.6 - l) * 1000, 1) 0 0)';

/** Takes the accent and the size of text from the host, and gives the colour scheme that it asks for. */
export function useHostLook({ host, root }: PanelPlace, attributes: PanelAttributes): 'light' | 'dark' {
  const { accent, 'color-scheme': asked = getComputedStyle(host).colorScheme } = attributes;
  const prefersDark = useMediaQuery('(prefers-color-scheme: dark)', false, {
    getInitialValueInEffect: false,
  });

  useLayoutEffect(() => {
    const colour = accent !== undefined && CSS.supports('color', accent) ? accent : '';
    root.style.setProperty('--ff-accent', colour);
    root.style.setProperty('--ff-on-accent', colour && ON_ACCENT);
    // Mantine measures in rem, and a host may have changed what that is.
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    root.style.setProperty('--mantine-scale', String(16 / rem));
  }, [root, accent]);

  const followsSystem = asked === 'auto' || (asked.includes('light') && asked.includes('dark'));
  return (followsSystem ? prefersDark : asked.includes('dark')) ? 'dark' : 'light';
}
