import {
  Boxes,
  Coins,
  History,
  Inbox,
  LayoutDashboard,
  Network,
  Plug,
  Upload,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useConnections } from '#src/api/queries.ts';
import { useWaitingCount } from '#src/api/waiting.ts';
import { links } from '#src/app/links.ts';
import { useCurrentPage } from '#src/app/currentPage.ts';
import type { Tone } from '#src/components/ui/Badge.tsx';
import { HEALTH, UNHEALTHY } from '#src/components/ui/health.ts';
import { Logo } from './Logo.tsx';
import classes from './Sidebar.module.css';
import { SidebarFooter } from './SidebarFooter.tsx';

const RESOURCE_VIEWS = ['list', 'detail', 'edit', 'choose', 'create', 'compare'];

/** The same few links, whatever the size of the estate. */
export function Sidebar(): ReactNode {
  const { view } = useCurrentPage();
  const waiting = useWaitingCount();
  const [query] = useSearchParams();
  const atConnections = view === 'overview' && query.get('show') === 'connections';
  return (
    <aside className={classes.sidebar} aria-label="Sidebar">
      <Link to={links.overview()} className={classes.brand}>
        <Logo />
      </Link>
      <nav aria-label="Main" className={classes.nav}>
        <ul>
          <PageLink
            icon={LayoutDashboard}
            label="Overview"
            to={links.overview()}
            current={view === 'overview' && !atConnections}
          />
          <PageLink
            icon={Network}
            label="Clusters"
            to={links.clusters()}
            current={view === 'clusters' || view === 'cluster'}
          />
          <PageLink
            icon={Boxes}
            label="Resources"
            to={links.list()}
            current={RESOURCE_VIEWS.includes(view)}
          />
          <PageLink
            icon={Inbox}
            label="Changes"
            to={links.changes()}
            current={view === 'changes' || view === 'change'}
            count={waiting && `${waiting} waiting`}
            tone="accent"
          />
          <PageLink icon={Coins} label="Costs" to={links.costs()} current={view === 'costs'} />
          <PageLink icon={History} label="Activity" to={links.activity()} current={view === 'activity'} />
        </ul>
        <ul>
          <PageLink icon={Upload} label="Import" to={links.import()} current={view === 'import'} />
          <ConnectionsLink current={atConnections} />
        </ul>
      </nav>
      <SidebarFooter />
    </aside>
  );
}

interface PageLinkProps {
  icon: LucideIcon;
  label: string;
  to: string;
  current: boolean;
  count?: string;
  tone?: Tone;
}

function PageLink({ icon: Icon, label, to, current, count, tone }: PageLinkProps): ReactNode {
  return (
    <li>
      <Link to={to} className={classes.link} aria-current={current || undefined}>
        <Icon size={16} />
        {label}
        {count && (
          <span className={classes.count} data-tone={tone}>
            {count}
          </span>
        )}
      </Link>
    </li>
  );
}

/** It counts the connections in the gravest state, so that an outage shows on every page. */
function ConnectionsLink({ current }: { current: boolean }): ReactNode {
  const states = useConnections().data?.items.map(({ health }) => health.state) ?? [];
  const worst = UNHEALTHY.find((state) => states.includes(state));
  return (
    <PageLink
      icon={Plug}
      label="Connections"
      to={links.overview('connections')}
      current={current}
      count={worst && `${states.filter((state) => state === worst).length} ${worst}`}
      tone={worst && HEALTH[worst].tone}
    />
  );
}
