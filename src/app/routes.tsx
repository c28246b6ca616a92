import type { ComponentType } from 'react';
import type { LoaderFunction, RouteObject } from 'react-router';
import type { Access } from '#src/api/access.ts';
import { resourcePath } from '#src/api/client.ts';
import { kindPath, readQuery } from '#src/api/queries.ts';
import { Loading } from '#src/components/ui/Loading.tsx';
import { CrashPage, NotFoundPage } from '#src/pages/FallbackPages.tsx';
import { parseAddress } from './address.ts';
import type { View } from './currentPage.ts';

const RESOURCE = 'resources/:connection/:kind/:parent/:id';

function page<Name extends string>(
  view: View,
  path: string,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
  loader?: LoaderFunction,
): RouteObject {
  return {
    id: view,
    path,
    loader,
    shouldRevalidate: ({ currentUrl, nextUrl }) => currentUrl.pathname !== nextUrl.pathname,
    lazy: async () => ({ Component: (await load())[name] }),
  };
}

/** Starts a page's reads while its code is still loading. The page does not wait for them here. */
function prefetchResource(access: Access): LoaderFunction {
  return ({ request }) => {
    const { gateway, queryClient } = access.state().services;
    const [, path = ''] =
      /\/resources\/((?:[^/]+\/){3}[^/]+)(?:\/edit)?$/.exec(new URL(request.url).pathname) ?? [];
    const address = parseAddress(path);
    if (address) {
      void queryClient.prefetchQuery(readQuery(gateway, resourcePath(address)));
      void queryClient.prefetchQuery(readQuery(gateway, kindPath(address), { parent: address.parent }));
    }
    return null;
  };
}

/** The pages that the app and a panel share. */
export function resourceRoutes(access: Access): RouteObject[] {
  const prefetch = prefetchResource(access);
  return [
    page('list', 'resources', () => import('#src/pages/ListPage.tsx'), 'ListPage'),
    page('detail', RESOURCE, () => import('#src/pages/DetailPage.tsx'), 'DetailPage', prefetch),
    page('edit', `${RESOURCE}/edit`, () => import('#src/pages/EditPage.tsx'), 'EditPage', prefetch),
    page('create', 'new/:connection/:kind/:parent', () => import('#src/pages/CreatePage.tsx'), 'CreatePage'),
    page('choose', 'new', () => import('#src/pages/ChoosePage.tsx'), 'ChoosePage'),
    page('compare', 'compare', () => import('#src/pages/ComparePage.tsx'), 'ComparePage'),
    page('changes', 'changes', () => import('#src/pages/ChangesPage.tsx'), 'ChangesPage'),
    page('change', 'changes/:change', () => import('#src/pages/ChangePage.tsx'), 'ChangePage'),
    { path: '*', Component: NotFoundPage },
  ];
}

/** The pages about the whole estate, which only the app has. */
export const estateRoutes: RouteObject[] = [
  page('overview', '/', () => import('#src/pages/OverviewPage.tsx'), 'OverviewPage'),
  page('clusters', 'clusters', () => import('#src/pages/ClustersPage.tsx'), 'ClustersPage'),
  page('cluster', 'clusters/:name', () => import('#src/pages/ClusterPage.tsx'), 'ClusterPage'),
  page('costs', 'costs', () => import('#src/pages/CostsPage.tsx'), 'CostsPage'),
  page('activity', 'activity', () => import('#src/pages/ActivityPage.tsx'), 'ActivityPage'),
  page('import', 'import', () => import('#src/pages/ImportPage.tsx'), 'ImportPage'),
  page('signed-in', 'signed-in', () => import('#src/pages/SignedInPage.tsx'), 'SignedInPage'),
];

/** Keeps a page's loading and its crashes inside whatever frames it. */
export function guarded(children: RouteObject[]): RouteObject {
  return {
    ErrorBoundary: CrashPage,
    hydrateFallbackElement: <Loading page />,
    children,
  };
}
