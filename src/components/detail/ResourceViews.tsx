import type { ReactNode } from 'react';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Resource } from '#core/api/resources.ts';
import { resourcePath } from '#src/api/client.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { links, type DetailTab } from '#src/app/links.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { ResourceHistory } from '#src/components/history/ResourceHistory.tsx';
import { Nodes } from '#src/components/nodes/Nodes.tsx';
import { Summary } from '#src/components/summary/Summary.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { Rollout } from '#src/components/workloads/onDemand.ts';
import { Tabs } from './Tabs.tsx';

const CodeTab = onDemand(async () => (await import('#src/components/code/CodeTab.tsx')).CodeTab, <Loading />);

interface Props {
  resource: Resource;
  kind: KindDescription;
  aside: ReactNode;
}

interface View {
  tab?: DetailTab;
  label: string;
  count?: number;
  content: ReactNode;
}

export function ResourceViews({ resource, kind, aside }: Props): ReactNode {
  const [{ tab }] = useSearchState(['tab']);
  const nodes = useRead(`${resourcePath(resource)}/nodes`, undefined, {
    refetchInterval: tab === 'nodes' && REFRESH_INTERVAL,
  });
  const nodeCount =
    nodes.isSuccess && nodes.data.unavailable === undefined ? nodes.data.items.length : undefined;

  const summary: View = { label: 'Summary', content: <Summary resource={resource} kind={kind} /> };
  const views: View[] = [
    summary,
    {
      tab: 'nodes',
      label: 'Nodes',
      count: nodeCount,
      content: (
        <Nodes nodes={nodes}>{kind.hasRollout && <Rollout resource={resource} when="at-rest" />}</Nodes>
      ),
    },
    { tab: 'history', label: 'History', content: <ResourceHistory resource={resource} /> },
    { tab: 'code', label: 'Code', content: <CodeTab resource={resource} /> },
  ];
  const current = views.find((view) => view.tab === tab) ?? summary;

  return (
    <>
      <Tabs
        aside={aside}
        tabs={views.map((view) => ({
          ...view,
          to: links.detail(resource, view.tab),
          current: view === current,
        }))}
      />
      {current.content}
    </>
  );
}
