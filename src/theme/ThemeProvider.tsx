import {
  MantineContext,
  MantineThemeProvider,
  useProviderColorScheme,
  type MantineColorSchemeManager,
} from '@mantine/core';
import { createContext, use, useMemo, type ReactNode } from 'react';
import { createTheme } from './theme.tsx';

const NonceContext = createContext<string | undefined>(undefined);

/** The nonce that a library's own <style> needs, such as CodeMirror's. A panel has none and needs none. */
export function useCspNonce(): string | undefined {
  return use(NonceContext);
}

interface Props {
  schemes: MantineColorSchemeManager;
  nonce?: string;
  portal: HTMLElement;
  /** Given in a panel: the element that stands in for <html>, and the scheme that its host asks for. */
  panel?: { root: HTMLElement; scheme: 'light' | 'dark' };
  children: ReactNode;
}

/** MantineProvider without its writers of CSS variables, which mantine.css makes needless. */
export function ThemeProvider({ schemes, nonce, portal, panel, children }: Props): ReactNode {
  const inPanel = panel !== undefined;
  const theme = useMemo(() => createTheme(portal, inPanel), [portal, inPanel]);
  const getRootElement = (): HTMLElement => panel?.root ?? document.documentElement;
  const scheme = useProviderColorScheme({
    manager: schemes,
    defaultColorScheme: 'auto',
    forceColorScheme: panel?.scheme,
    getRootElement,
  });
  return (
    <MantineContext
      value={{
        ...scheme,
        getRootElement,
        getStyleNonce: () => nonce,
        classNamesPrefix: 'mantine',
        cssVariablesSelector: ':root',
        withStaticClasses: true,
      }}
    >
      <MantineThemeProvider theme={theme}>
        <NonceContext value={nonce}>{children}</NonceContext>
      </MantineThemeProvider>
    </MantineContext>
  );
}
