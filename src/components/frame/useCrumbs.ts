import { useQuery } from '@tanstack/react-query';
import type { Resource } from '#core/api/resources.ts';
import { own } from '#core/json.ts';
import { resourcePath } from '#src/api/client.ts';
import { useGateway } from '#src/api/context.ts';
import { findKind } from '#src/api/estate.ts';
import { kindPath, readQuery, useConnections } from '#src/api/queries.ts';
import { wholeAddress } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import { useCurrentPage } from '#src/app/currentPage.ts';

export interface Crumb {
  label: string;
  to?: string;
  /** It stays in view on a phone, and is in the tab's title. */
  isCluster?: boolean;
}

const ESTATE_PAGES = {
  overview: 'Overview',
  clusters: 'Clusters',
  changes: 'Changes',
  costs: 'Costs',
  activity: 'Activity',
  'signed-in': 'Signed in',
};
const LAST_STEPS = { edit: 'Edit', choose: 'New', create: 'New', compare: 'Compare', import: 'Import' };

/** The resource that the page shows, once the page has read it. This reads nothing itself. */
export function useShownResource(): Resource | undefined {
  const address = wholeAddress(useCurrentPage().subject);
  return useQuery({
    ...readQuery(useGateway(), address && resourcePath(address)),
    enabled: false,
  }).data;
}

/** Likewise its cluster, also when the resource is yet to be created or is gone. */
function useShownCluster(): string | undefined {
  const {
    cluster,
    subject: { connection, kind, parent },
  } = useCurrentPage();
  const resource = useShownResource();
  const path = connection && kind ? kindPath({ connection, kind }) : undefined;
  const described = useQuery({ ...readQuery(useGateway(), path, { parent }), enabled: false }).data;
  return cluster ?? resource?.cluster ?? described?.cluster;
}

export function useCrumbs(): Crumb[] {
  const { view, subject } = useCurrentPage();
  const cluster = useShownCluster();
  const kind = findKind(useConnections().data?.items, subject);
  const resource = useShownResource();
  const address = wholeAddress(subject);
  const { connection } = subject;

  const estatePage = own(ESTATE_PAGES, view);
  const lastStep = own(LAST_STEPS, view);
  if (estatePage) return [{ label: estatePage }];
  if (view === 'cluster') return [{ label: 'Clusters', to: links.clusters() }, { label: cluster ?? '' }];
  if (view === 'change') return [{ label: 'Changes', to: links.changes() }, { label: 'Change' }];
  if (!lastStep && view !== 'list' && view !== 'detail') return [{ label: 'Not found' }];

  const crumbs: Crumb[] = [{ label: 'Resources', to: links.list() }];
  if (cluster) crumbs.push({ label: cluster, to: links.cluster(cluster), isCluster: true });
  else if (connection) crumbs.push({ label: connection, to: links.list({ connection }) });
  const within = cluster ? { cluster } : { connection };
  if (kind) crumbs.push({ label: kind.pluralTitle, to: links.list({ ...within, kind: kind.id }) });
  if (address) crumbs.push({ label: resource?.name ?? address.id, to: links.detail(address) });
  if (lastStep) crumbs.push({ label: lastStep });
  return crumbs;
}
