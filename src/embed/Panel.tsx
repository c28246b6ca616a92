import type { MantineColorSchemeManager } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import type { DataRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { Access } from '#src/api/access.ts';
import { parseAddressPath } from '#src/app/address.ts';
import { AppProviders } from '#src/app/AppProviders.tsx';
import { HostContext, useHostEvents, type HostEvents } from '#src/app/host.ts';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { ThemeProvider } from '#src/theme/ThemeProvider.tsx';
import type { GetToken, PanelAttributes } from './contract.ts';
import { useHostLook, type PanelPlace } from './look.ts';
import classes from './PanelFrame.module.css';
import { createPanelRouter } from './router.tsx';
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

function start(url: string, page: string): { tokens: HostTokens; access: Access; router: DataRouter } {
  const tokens = new HostTokens();
  const access = new Access(url, tokens);
  const retry = (): void => {
    tokens.reset();
    void access.check();
  };
  void access.check();
  return { tokens, access, router: createPanelRouter(url, page, access, retry) };
}

function Connected({
  gateway,
  page,
  getToken,
}: { gateway: string; page: string } & Pick<Props, 'getToken'>): ReactNode {
  const [{ tokens, access, router }] = useState(() => start(gateway, page));

  useEffect(() => {
    if (tokens.setSource(getToken)) void access.check();
  }, [tokens, getToken, access]);

  useEffect(() => {
    const { pathname, search } = router.state.location;
    // A host may mirror the panel's own navigation into its attributes, which must not navigate again.
    if (page !== pathname + search) void router.navigate(page, { state: { fromHost: true } });
  }, [router, page]);

  return (
    <AppProviders
      access={access}
      onAnotherPerson={() => void router.navigate(page, { state: { fromHost: true } })}
    >
      <RouterProvider router={router} />
    </AppProviders>
  );
}
