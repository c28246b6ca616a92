import type { MantineColorSchemeManager } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { createMemoryRouter, createPath, type DataRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { createGateway } from '#src/api/client.ts';
import { createQueryClient } from '#src/api/context.ts';
import { parseAddressPath } from '#src/app/address.ts';
import { AppProviders, type Services } from '#src/app/AppProviders.tsx';
import { HostContext, useHostEvents, type HostEvents } from '#src/app/host.ts';
import { guarded, resourceRoutes } from '#src/app/routes.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { ThemeProvider } from '#src/theme/ThemeProvider.tsx';
import type { GetToken, PanelAttributes } from './contract.ts';
import { useHostLook, type PanelPlace } from './look.ts';
import { PanelFrame } from './PanelFrame.tsx';
import classes from './PanelFrame.module.css';
import { targetOf } from './target.ts';
import { HostTokens } from './tokens.ts';

/** Mantine would otherwise keep the scheme in the host's localStorage. */
const NO_STORAGE: MantineColorSchemeManager = {
  get: (fallback) => fallback,
  set: () => {},
  subscribe: () => {},
  unsubscribe: () => {},
  clear: () => {},
};

interface Props {
  place: PanelPlace;
  events: HostEvents;
  attributes: PanelAttributes;
  getToken: GetToken | undefined;
}

export function Panel({ place, events, attributes, getToken }: Props): ReactNode {
  const scheme = useHostLook(place, attributes);
  const target = targetOf(attributes, document.baseURI);
  return (
    <ThemeProvider schemes={NO_STORAGE} portal={place.portal} panel={{ root: place.root, scheme }}>
      <HostContext value={events}>
        <div className={classes.page}>
          {'fault' in target ? (
            <Misconfigured message={target.fault} resource={attributes.resource ?? ''} />
          ) : (
            <Connected key={target.gateway} {...target} getToken={getToken} />
          )}
        </div>
      </HostContext>
    </ThemeProvider>
  );
}

function Misconfigured({ message, resource }: { message: string; resource: string }): ReactNode {
  const { emit } = useHostEvents();
  useEffect(() => emit('error', parseAddressPath(resource), { message }), [emit, resource, message]);
  return <ErrorState title="This panel is set up wrongly" error={message} />;
}

function start(url: string, page: string): Services & { tokens: HostTokens; router: DataRouter } {
  const tokens = new HostTokens();
  const services = { gateway: createGateway(url, tokens), queryClient: createQueryClient() };
  const router = createMemoryRouter(
    [{ element: <PanelFrame tokens={tokens} />, children: [guarded(resourceRoutes(services))] }],
    { initialEntries: [page] },
  );
  // A link that is opened in a new tab leads to the console, not to a path on the host.

  router.createHref = (to) => `${url}${createPath(to).slice(1)}`;
  return { ...services, tokens, router };
}

function Connected({
  gateway,
  page,
  getToken,
}: { gateway: string; page: string } & Pick<Props, 'getToken'>): ReactNode {
  const [{ tokens, router, ...services }] = useState(() => start(gateway, page));
  const { queryClient } = services;

  useEffect(() => {
    if (tokens.setSource(getToken)) void queryClient.invalidateQueries();
  }, [tokens, getToken, queryClient]);

  useEffect(() => {
    const { pathname, search } = router.state.location;
    // A host may mirror the panel's own navigation into its attributes, which must not navigate again.
    if (page !== pathname + search) void router.navigate(page, { state: { fromHost: true } });
  }, [router, page]);

  return (
    <AppProviders {...services}>
      <RouterProvider router={router} />
    </AppProviders>
  );
}
