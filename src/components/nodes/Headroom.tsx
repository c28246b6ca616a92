import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Address } from '#core/address.ts';
import type { NodeList } from '#core/api/resources.ts';
import { capitalise, counted, formatCount } from '#core/form/words.ts';
import { resourcePath } from '#src/api/client.ts';
import { messageOf } from '#src/api/error.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { MixBar } from '#src/components/ui/MixBar.tsx';
import { Tile, Tiles } from '#src/components/ui/Tiles.tsx';
import { LimitBar } from './LimitBar.tsx';
import { mixOf, vcpusOf } from './mix.ts';

/** How much room a pool has left, and what runs in it. */
export function Headroom({ address }: { address: Address }): ReactNode {
  const { data, error } = useRead(`${resourcePath(address)}/nodes`, undefined, {
    refetchInterval: 4 * REFRESH_INTERVAL,
  });
  const unavailable = error ? messageOf(error) : data?.unavailable;
  if (!data || unavailable !== undefined) {
    return (
      <Tiles>
        <Tile label="Headroom" note={unavailable}>
          <span className="ff-dim">{unavailable === undefined ? 'Reading…' : 'Unknown'}</span>
        </Tile>
      </Tiles>
    );
  }
  const shares = mixOf(data.items, ({ lifecycle }) => lifecycle && capitalise(lifecycle));
  return (
    <Tiles>
      <RoomTile {...data} />
      <CpuTile {...data} />
      <Tile label="Running nodes" large>
        <Link to={links.detail(address, 'nodes')}>{formatCount(data.items.length)}</Link>
        {data.nodeLimit !== undefined && <span className="ff-dim"> of {formatCount(data.nodeLimit)}</span>}
        {shares.length > 0 && (
          <Box mt={10}>
            <MixBar shares={shares} legend="inline" />
          </Box>
        )}
      </Tile>
    </Tiles>
  );
}

export function CpuTile({ items, vcpuLimit }: NodeList): ReactNode {
  const vcpus = vcpusOf(items);
  return (
    <Tile label="vCPUs" large={vcpus !== undefined}>
      {vcpus ? `${vcpus.exact ? '' : 'At least '}${formatCount(vcpus.sum)}` : 'Not reported'}
      {vcpuLimit !== undefined && <span className="ff-dim"> of {formatCount(vcpuLimit)}</span>}
      {vcpus && vcpuLimit !== undefined && (
        <Box mt={10}>
          <LimitBar used={vcpus.sum} limit={vcpuLimit} />
        </Box>
      )}
    </Tile>
  );
}

/** What is left under the limit on vCPUs, or else under that on nodes. */
function RoomTile({ items, vcpuLimit, nodeLimit }: NodeList): ReactNode {
  const limit = vcpuLimit ?? nodeLimit;
  if (limit === undefined) return <Tile label="Headroom">No vCPU limit of its own</Tile>;
  const [used, unit] =
    vcpuLimit === undefined ? [{ sum: items.length, exact: true }, 'node'] : [vcpusOf(items), 'vCPU'];
  if (!used) return <Tile label="Headroom">Unknown</Tile>;
  const room = limit - used.sum;
  const full = room < 0 ? `${counted(-room, unit)} over its limit` : 'At its limit';
  return (
    <Tile label="Headroom" large note={room > 0 ? undefined : full}>
      {room > 0 ? `${used.exact ? '' : 'At most '}${counted(room, unit)}` : 'None'}
    </Tile>
  );
}
