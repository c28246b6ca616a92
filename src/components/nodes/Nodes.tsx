import { Button, Stack } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { CloudOff, Server } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Node, NodeList } from '#core/api/resources.ts';
import { capitalise, formatCount } from '#core/form/words.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { MixBar } from '#src/components/ui/MixBar.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { Table } from '#src/components/ui/Table.tsx';
import { Tile, Tiles } from '#src/components/ui/Tiles.tsx';
import { CpuTile } from './Headroom.tsx';
import { mixOf } from './mix.ts';

const ROWS_AT_A_TIME = 100;

const capacityOf = ({ lifecycle }: Node): string | undefined => lifecycle && capitalise(lifecycle);

/** `children` follow the table. */
export function Nodes({
  nodes,
  children,
}: {
  nodes: UseQueryResult<NodeList>;
  children?: ReactNode;
}): ReactNode {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  if (nodes.error)
    return <ErrorState title="The nodes cannot be read" error={nodes.error} onRetry={nodes.refetch} />;
  if (!nodes.data) return <Loading />;

  const { items, unavailable } = nodes.data;
  if (unavailable !== undefined) {
    return (
      <EmptyState icon={CloudOff} title="The nodes cannot be read">
        {unavailable}
      </EmptyState>
    );
  }
  if (items.length === 0) {
    return (
      <EmptyState icon={Server} title="No nodes are running">
        Nodes that are started from this definition will be listed here.
      </EmptyState>
    );
  }
  return (
    <Stack gap={20}>
      <NodeMix {...nodes.data} />
      <Table label="Nodes" columns={['Name', 'State', 'Type', 'vCPUs', 'Zone', 'Capacity', 'Started']}>
        {items.slice(0, shown).map((node) => (
          <tr key={node.name} style={{ whiteSpace: 'nowrap' }}>
            <th scope="row">
              <span className="ff-mono">{node.name}</span>
            </th>
            <td>
              {node.state ? (
                <Badge
                  tone={
                    /^(ready|running|active|registered|fulfilled)$/i.test(node.state) ? 'success' : 'neutral'
                  }
                >
                  {node.state}
                </Badge>
              ) : (
                '–'
              )}
            </td>
            <td>{node.type ?? '–'}</td>
            <td>{node.vcpus ?? '–'}</td>
            <td>{node.zone ?? '–'}</td>
            <td>{capacityOf(node) ?? '–'}</td>
            <td className="ff-dim">{node.createdAt ? <RelativeTime at={node.createdAt} /> : '–'}</td>
          </tr>
        ))}
      </Table>
      {items.length > shown && (
        <Button variant="default" mx="auto" onClick={() => setShown(shown + ROWS_AT_A_TIME)}>
          Show more of {formatCount(items.length)}
        </Button>
      )}
      {children}
    </Stack>
  );
}

function NodeMix(nodes: NodeList): ReactNode {
  const { items } = nodes;
  const mixes = [
    { label: 'By type', shares: mixOf(items, ({ type }) => type) },
    { label: 'By zone', shares: mixOf(items, ({ zone }) => zone?.replace(/^\d$/, 'Zone $&')) },
    { label: 'By capacity', shares: mixOf(items, capacityOf) },
  ].filter(({ shares }) => shares.length > 0);
  return (
    <Tiles>
      <CpuTile {...nodes} />
      {mixes.map(({ label, shares }) => (
        <Tile key={label} label={label}>
          <MixBar shares={shares} legend="rows" />
        </Tile>
      ))}
    </Tiles>
  );
}
