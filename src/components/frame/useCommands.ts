import { useMantineColorScheme } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import {
  Box,
  Boxes,
  Coins,
  Columns2,
  Copy,
  History,
  Inbox,
  LayoutDashboard,
  Monitor,
  Moon,
  Network,
  Pencil,
  Plug,
  Plus,
  Search,
  Server,
  Sun,
  Upload,
  type LucideIcon,
} from 'lucide-react';
import { useNavigate } from 'react-router';
import type { Resource } from '#core/api/resources.ts';
import { useClusters } from '#src/api/clusters.ts';
import { describePlace, describeUnread, findKind, kindsIn } from '#src/api/estate.ts';
import { useConnections, useRead } from '#src/api/queries.ts';
import { labelTexts } from '#core/labels.ts';
import { links } from '#src/app/links.ts';
import { useCurrentPage } from '#src/app/currentPage.ts';
import { useShownResource } from './useCrumbs.ts';

export interface Command {
  group: string;
  label: string;
  hint?: string;
  icon: LucideIcon;
  run: () => void;
}

type Destination = [label: string, icon: LucideIcon, to: string, hint?: string];

function aroundResource(resource: Resource): Destination[] {
  const { name, cluster, denied } = resource;
  const edit: Destination = [`Edit ${name}`, Pencil, links.edit(resource)];
  const duplicate: Destination = [`Duplicate ${name}`, Copy, links.create(resource, { from: resource })];
  const destinations: Destination[] = [
    ...(denied.update ? [] : [edit]),
    ...(denied.create ? [] : [duplicate]),
    [`Nodes of ${name}`, Server, links.detail(resource, 'nodes')],
    [`History of ${name}`, History, links.detail(resource, 'history')],
    [`Compare ${name} with…`, Columns2, links.compare(resource)],
  ];
  return destinations.map(([label, icon, to]) => [label, icon, to, cluster]);
}

/** What the palette offers for `query`: first what can be done on this page, then resources, then the rest. */
export function useCommands(query: string): { commands: Command[]; caveat: string | undefined } {
  const navigate = useNavigate();
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const { subject } = useCurrentPage();
  const resource = useShownResource();
  const connections = useConnections().data?.items ?? [];
  const clusters = useClusters().data?.items ?? [];
  const found = useRead(
    'resources',
    { q: query, limit: 8 },
    { enabled: query !== '', placeholderData: keepPreviousData },
  );

  const going = (group: string, destinations: Destination[]): Command[] =>
    destinations.map(([label, icon, to, hint]) => ({
      group,
      label,
      icon,
      hint,
      run: () => void navigate(to),
    }));
  const terms = query.toLowerCase().split(/\s+/);
  const matches = ({ label, hint = '' }: Command): boolean =>
    terms.every((term) => `${label} ${hint}`.toLowerCase().includes(term));

  // A kind is offered once, however many connections have it. Where it goes is the next question.
  const kinds = query
    ? kindsIn(connections)
    : kindsIn(connections, subject.connection).filter(({ id }) => id === subject.kind);
  const creatable = new Map(
    kinds
      .filter(({ createDenied }) => !createDenied)
      .map(({ id, title }): [string, Destination] => [
        id,
        [
          `New ${title}`,
          Plus,
          links.choose({ connection: query ? undefined : subject.connection, kind: id }),
        ],
      ]),
  );
  const resources = (query ? (found.data?.items ?? []) : []).map((item): Destination => {
    const place = describePlace(item);
    return [
      item.name,
      Box,
      links.detail(item),
      `${findKind(connections, item)?.title ?? item.kind} · ${place}`,
    ];
  });

  const failure = found.error && `Resources could not be searched. ${found.error.message}`;
  const caveat = query ? (failure ?? (found.data && describeUnread(found.data))) : undefined;

  const commands = [
    ...going('This page', resource ? aroundResource(resource) : []).filter(matches),
    ...going(
      'Clusters',
      (query ? clusters : []).map(({ name, labels }): Destination => [
        name,
        Network,
        links.cluster(name),
        labelTexts(labels).join(' '),
      ]),
    )
      .filter(matches)
      .slice(0, 5),
    // While the search is under way, Enter must not open a result of the one before.
    ...going('Resources', resources).filter((command) => !found.isPlaceholderData || matches(command)),
    ...[
      ...going('Create', [...creatable.values()]),
      ...going('Go to', [
        ['Overview', LayoutDashboard, links.overview()],
        ['Clusters', Network, links.clusters()],
        ['All resources', Boxes, links.list()],
        ['Costs', Coins, links.costs()],
        ['Changes', Inbox, links.changes()],
        ['Activity', History, links.activity()],
        ['Import from code', Upload, links.import()],
        ['Connections', Plug, links.overview('connections')],
      ]),
      { group: 'Theme', label: 'Light theme', icon: Sun, run: () => setColorScheme('light') },
      { group: 'Theme', label: 'Dark theme', icon: Moon, run: () => setColorScheme('dark') },
      { group: 'Theme', label: 'System theme', icon: Monitor, run: () => setColorScheme('auto') },
    ].filter(matches),
    ...going(
      'Connections',
      (query ? connections : []).map(({ id, providerTitle }): Destination => [
        id,
        Plug,
        links.list({ connection: id }),
        providerTitle,
      ]),
    )
      .filter(matches)
      .slice(0, 5),
    // The resources above are found by name, so an image or a subnet needs the list's search.
    ...going(
      'Search',
      query ? [[`Search every definition for “${query}”`, Search, links.list({ q: query })]] : [],
    ),
  ];
  return { commands, caveat };
}
