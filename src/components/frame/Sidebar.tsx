import { Boxes, History, LayoutDashboard, Upload, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ConnectionSummary } from '#core/api/connections.ts';
import { formatCount } from '#core/form/words.ts';
import { countOf } from '#src/api/estate.ts';
import { useConnections } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { useWhereabouts } from '#src/app/whereabouts.ts';
import { HEALTH } from '#src/components/ui/health.ts';
import { Logo } from './Logo.tsx';
import classes from './Sidebar.module.css';
import { SidebarFooter } from './SidebarFooter.tsx';

export function Sidebar(): ReactNode {
  const { view, subject } = useWhereabouts();
  const connections = useConnections().data?.items ?? [];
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
            current={view === 'overview'}
          />
          <PageLink
            icon={Boxes}
            label="Resources"
            to={links.list()}
            current={view === 'list' && !subject.connection}
          />
          <PageLink icon={History} label="Activity" to={links.activity()} current={view === 'activity'} />
          <PageLink icon={Upload} label="Import" to={links.import()} current={view === 'import'} />
        </ul>
        {connections.length > 0 && <p className={`ff-caps ${classes.heading}`}>Connections</p>}
        <ul aria-label="Connections">
          {connections.map((connection) => (
            <ConnectionLinks key={connection.id} {...connection} />
          ))}
        </ul>
      </nav>
      <SidebarFooter />
    </aside>
  );
}

function PageLink(props: { icon: LucideIcon; label: string; to: string; current: boolean }): ReactNode {
  return (
    <li>
      <Link to={props.to} className={classes.link} aria-current={props.current || undefined}>
        <props.icon size={16} />
        {props.label}
      </Link>
    </li>
  );
}

function ConnectionLinks({ id, health, kinds }: ConnectionSummary): ReactNode {
  const { subject } = useWhereabouts();
  const open = subject.connection === id;
  const { label, tone } = HEALTH[health.state];
  const listed = kinds.filter((kind) => countOf([kind]) > 0 || kind.id === subject.kind);
  return (
    <li>
      <Link
        to={links.list({ connection: id })}
        className={classes.link}
        title={health.message ?? label}
        aria-current={(open && !subject.kind) || undefined}
      >
        <span className={classes.dot} data-tone={tone} />
        <span className="ff-truncate">{id}</span>
        <span className={classes.count} data-tone={health.state === 'ok' ? undefined : tone}>
          {health.state === 'ok' ? formatCount(countOf(kinds)) : label}
        </span>
      </Link>
      {open && (
        <ul className={classes.kinds}>
          {listed.map((kind) => (
            <li key={kind.id}>
              <Link
                to={links.list({ connection: id, kind: kind.id })}
                className={classes.link}
                title={kind.pluralTitle}
                aria-current={kind.id === subject.kind || undefined}
              >
                <span className="ff-truncate">{kind.pluralTitle}</span>
                <span className={classes.count}>{formatCount(countOf([kind]))}</span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
