import { localStorageColorSchemeManager } from '@mantine/core';
import type { ReactNode } from 'react';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { createGateway } from '#src/api/client.ts';
import { createQueryClient } from '#src/api/context.ts';
import { readKey } from '#src/api/queries.ts';
import { Frame } from '#src/components/frame/Frame.tsx';
import { ThemeProvider } from '#src/theme/ThemeProvider.tsx';
import { AppProviders } from './AppProviders.tsx';
import { estateRoutes, guarded, resourceRoutes } from './routes.tsx';
import { isViewingAsViewer } from './viewAs.ts';

/** The whole console, served from `base`. */
export function createApp(base: URL, nonce: string, portal: HTMLElement): ReactNode {
  const queryClient = createQueryClient();
  const gateway = createGateway(base.href, {
    cookies: true,
    headers: async () => ({ ...(isViewingAsViewer() && { 'Fleetform-View-As': 'viewer' }) }),
    // Any 401 is put to the session, whose answer decides what the frame shows.
    renew: async () => {
      void queryClient.invalidateQueries({ queryKey: readKey('session') }, { cancelRefetch: false });
      return false;
    },
  });
  const services = { gateway, queryClient };
  const router = createBrowserRouter(
    [{ Component: Frame, children: [guarded([...estateRoutes, ...resourceRoutes(services)])] }],
    { basename: base.pathname.replace(/(?<=.)\/$/, '') },
  );

  return (
    <ThemeProvider
      nonce={nonce}
      portal={portal}
      schemes={localStorageColorSchemeManager({ key: 'fleetform:color-scheme' })}
    >
      <AppProviders {...services}>
        <RouterProvider router={router} />
      </AppProviders>
    </ThemeProvider>
  );
}
