import '@fontsource-variable/geist';
import '@fontsource-variable/geist-mono';
import './theme/styles.ts';
import { localStorageColorSchemeManager } from '@mantine/core';
import { setNonce } from 'get-nonce';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { createGateway } from './api/client.ts';
import { createQueryClient } from './api/context.ts';
import { AppProviders } from './app/AppProviders.tsx';
import { resourceRoutes } from './app/routes.tsx';
import { ThemeProvider } from './theme/ThemeProvider.tsx';

const base = new URL(document.baseURI);
const nonce = document.querySelector<HTMLMetaElement>('meta[name="csp-nonce"]')?.content;
// The scroll lock of dialogs ignores Mantine's nonce and reads this one.
if (nonce) setNonce(nonce);

const gateway = createGateway(base.href, { cookies: true, headers: () => Promise.resolve({}) });
const router = createBrowserRouter(resourceRoutes, { basename: base.pathname });

createRoot(document.getElementById('root') ?? document.body).render(
  <ThemeProvider nonce={nonce} schemes={localStorageColorSchemeManager({ key: 'fleetform:color-scheme' })}>
    <AppProviders gateway={gateway} queryClient={createQueryClient()}>
      <RouterProvider router={router} />
    </AppProviders>
  </ThemeProvider>,
);
