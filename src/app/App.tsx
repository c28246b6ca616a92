import { localStorageColorSchemeManager } from '@mantine/core';
import type { ReactNode } from 'react';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { Access } from '#src/api/access.ts';
import { hasCode } from '#src/api/error.ts';
import { Frame } from '#src/components/frame/Frame.tsx';
import { ThemeProvider } from '#src/theme/ThemeProvider.tsx';
import { AppProviders } from './AppProviders.tsx';
import { links } from './links.ts';
import { followOtherTabs } from './otherTabs.ts';
import { estateRoutes, guarded, resourceRoutes } from './routes.tsx';
import { stopViewingAs, viewingAs } from './viewAs.ts';

/** The whole console, served from `base`. */
export function createApp(base: URL, nonce: string, portal: HTMLElement): ReactNode {
  const access = new Access(base.href, {
    cookies: true,
    async headers() {
      const persona = viewingAs();
      return { ...(persona !== undefined && { 'Fleetform-View-As': persona }) };
    },
  });
  followOtherTabs(access, base.href);
  // A gateway that has real connections by now refuses the sandbox's people, and the control to leave them is gone.
  access.subscribe(() => {
    if (viewingAs() === undefined || !hasCode(access.state().failure, 'forbidden')) return;
    stopViewingAs();
    void access.check();
  });
  void access.check();
  const router = createBrowserRouter(
    [{ Component: Frame, children: [guarded([...estateRoutes, ...resourceRoutes(access)])] }],
    { basename: base.pathname.replace(/(?<=.)\/$/, '') },
  );

  return (
    <ThemeProvider
      nonce={nonce}
      portal={portal}
      schemes={localStorageColorSchemeManager({ key: 'fleetform:color-scheme' })}
    >
      <AppProviders
        access={access}
        onAnotherPerson={() => void router.navigate(links.overview(), { replace: true })}
      >
        <RouterProvider router={router} />
      </AppProviders>
    </ThemeProvider>
  );
}
