import { createMemoryRouter, createPath, parsePath, type DataRouter, type Path, type To } from 'react-router';
import type { Access } from '#src/api/access.ts';
import { guarded, resourceRoutes } from '#src/app/routes.tsx';
import { isFromHost } from './arrival.ts';
import { PanelFrame } from './PanelFrame.tsx';
import { listOf, stepTo } from './trail.ts';

const pathOf = (to: To): Path => ({
  pathname: '',
  search: '',
  hash: '',
  ...(typeof to === 'string' ? parsePath(to) : to),
});

/** A panel's pages, in memory. It begins at `page`, and again wherever the host sends it. */
export function createPanelRouter(url: string, page: string, access: Access, retry: () => void): DataRouter {
  let trail = [pathOf(page)];
  const frame = <PanelFrame onRetry={retry} pageBefore={() => trail.at(-2)} />;
  const router = createMemoryRouter([{ element: frame, children: [guarded(resourceRoutes(access))] }], {
    initialEntries: [page],
  });

  let followed = router.state.location;
  // Before React subscribes, so the trail is up to date whenever the frame draws.
  router.subscribe(({ location }) => {
    const { state, pathname, search } = location;
    if (location !== followed) trail = stepTo(isFromHost(state) ? [] : trail, { pathname, search, hash: '' });
    followed = location;
  });

  const navigate = router.navigate.bind(router);
  router.navigate = (to: To | number | null, options?: Parameters<DataRouter['navigate']>[1]) => {
    if (typeof to === 'number') return navigate(to);
    const list = to === null || isFromHost(options?.state) ? undefined : listOf(trail, pathOf(to));
    return navigate(list ?? to, options);
  };
  // A link that is opened in a new tab leads to the console, not to a path on the host.
  router.createHref = (to) => `${url}${createPath(to).slice(1)}`;
  return router;
}
