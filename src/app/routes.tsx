import type { RouteObject } from 'react-router';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';

export const resourceRoutes: RouteObject[] = [{ path: '*', element: <EmptyState title="No such page" /> }];
