import { ActionIcon, Button } from '@mantine/core';
import { Menu, Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigation } from 'react-router';
import { Badge } from '#src/components/ui/Badge.tsx';
import { SandboxBadge } from '#src/components/ui/SandboxBadge.tsx';
import { useSession } from '#src/api/queries.ts';
import { useCurrentPage } from '#src/app/currentPage.ts';
import classes from './TopBar.module.css';
import { useCrumbs } from './useCrumbs.ts';

interface Props {
  sheetOpen: boolean;
  onToggleSheet: () => void;
  onSearch: () => void;
}

export function TopBar({ sheetOpen, onToggleSheet, onSearch }: Props): ReactNode {
  const crumbs = useCrumbs();
  const { subject } = useCurrentPage();
  const isViewer = useSession().data?.role === 'viewer';
  return (
    <header className={classes.bar} data-busy={useNavigation().state === 'loading' || undefined}>
      <ActionIcon
        variant="default"
        size={34}
        className={classes.sheet}
        aria-label="Navigation"
        aria-expanded={sheetOpen}
        onClick={onToggleSheet}
      >
        {sheetOpen ? <X size={18} /> : <Menu size={18} />}
      </ActionIcon>
      <nav aria-label="Breadcrumbs" className={classes.crumbs}>
        <ol>
          {crumbs.map(({ label, to, isCluster }, index) => (
            <li key={index} className="ff-truncate" data-cluster={isCluster}>
              {to && index < crumbs.length - 1 ? (
                <Link to={to}>{label}</Link>
              ) : (
                <span aria-current="page">{label}</span>
              )}
            </li>
          ))}
        </ol>
      </nav>
      {isViewer && <Badge>Read-only</Badge>}
      <SandboxBadge connection={subject.connection} />
      <Button
        variant="default"
        leftSection={<Search size={14} />}
        className={classes.search}
        aria-label="Jump to"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={onSearch}
      >
        Jump to…
        <kbd aria-hidden>{navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl'} K</kbd>
      </Button>
    </header>
  );
}
