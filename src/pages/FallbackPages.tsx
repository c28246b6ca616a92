import { Button } from '@mantine/core';
import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useRouteError } from 'react-router';
import { messageOf } from '#src/api/error.ts';
import { links } from '#src/app/links.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';

export function NotFoundPage(): ReactNode {
  return (
    <EmptyState
      page
      icon={Compass}
      title="No such page"
      actions={
        <Button component={Link} to={links.list()} variant="default">
          See all resources
        </Button>
      }
    >
      The link may be mistyped or cut short.
    </EmptyState>
  );
}

/** A page threw, or its code did not load: after an upgrade, the old files are gone. */
export function CrashPage(): ReactNode {
  const advice = 'Reloading the page may help.';
  return (
    <ErrorState page title="This page could not be shown" error={`${messageOf(useRouteError())} ${advice}`} />
  );
}
