import { useMantineColorScheme } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import {
  Box,
  Boxes,
  Columns2,
  Copy,
  History,
  LayoutDashboard,
  Monitor,
  Moon,
  Pencil,
  Plus,
  Server,
  Sun,
  Upload,
  type LucideIcon,
} from 'lucide-react';
import { useNavigate } from 'react-router';
import { NO_PARENT } from '#core/address.ts';
import type { Resource, ResourcePage } from '#core/api/resources.ts';
import { findKind } from '#src/api/estate.ts';
import { useConnections, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { useWhereabouts } from '#src/app/whereabouts.ts';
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
  const { name, denied } = resource;
  const edit: Destination = [`Edit ${name}`, Pencil, links.edit(resource)];
  const duplicate: Destination = [`Duplicate ${name}`, Copy, links.create(resource, { from: resource })];
  return [
    ...(denied.update ? [] : [edit]),
    ...(denied.create ? [] : [duplicate]),
    [`Nodes of ${name}`, Server, links.detail(resource, 'nodes')],
    [`History of ${name}`, History, links.detail(resource, 'history')],
    [`Compare ${name} with…`, Columns2, links.compare(resource)],
  ];
}

/** What the palette offers for `query`: first what can be done on this page, then resources, then the rest. */
export function useCommands(query: string): Command[] {
  const navigate = useNavigate();
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const { subject } = useWhereabouts();
  const resource = useShownResource();
  const connections = useConnections().data?.items ?? [];
  const found = useRead<ResourcePage>(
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

  const creatable = connections.flatMap(({ id, kinds }) =>
    kinds
      .filter(
        (kind) => !kind.createDenied && (query || (id === subject.connection && kind.id === subject.kind)),
      )
      .map((kind): Destination => [
        `New ${kind.title}`,
        Plus,
        links.choose({ connection: id, kind: kind.id }),
        id,
      ]),
  );
  const resources = (query ? (found.data?.items ?? []) : []).map((item): Destination => {
    const place = item.parent === NO_PARENT ? item.connection : item.parentName;
    return [
      item.name,
      Box,
      links.detail(item),
      `${findKind(connections, item)?.title ?? item.kind} · ${place}`,
    ];
  });

  return [
    ...going('This page', resource ? aroundResource(resource) : []).filter(matches),
    // While the search is under way, Enter must not open a result of the one before.
    ...going('Resources', resources).filter((command) => !found.isPlaceholderData || matches(command)),
    ...[
      ...going('Create', creatable),
      ...going('Go to', [
        ['Overview', LayoutDashboard, links.overview()],
        ['All resources', Boxes, links.list()],
        ['Activity', History, links.activity()],
        ['Import from code', Upload, links.import()],
        ...connections.map(({ id, providerTitle }): Destination => [
          id,
          Boxes,
          links.list({ connection: id }),
          providerTitle,
        ]),
      ]),
      { group: 'Theme', label: 'Light theme', icon: Sun, run: () => setColorScheme('light') },
      { group: 'Theme', label: 'Dark theme', icon: Moon, run: () => setColorScheme('dark') },
      { group: 'Theme', label: 'System theme', icon: Monitor, run: () => setColorScheme('auto') },
    ].filter(matches),
  ];
}
