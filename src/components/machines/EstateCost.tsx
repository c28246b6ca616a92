import type { ReactNode } from 'react';
import type { ProviderCost } from '#core/api/machines.ts';
import { counted } from '#core/form/words.ts';
import { messageOf } from '#src/api/error.ts';
import { BUSY_REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { Section } from '#src/components/ui/Section.tsx';
import { Tile, Tiles } from '#src/components/ui/Tiles.tsx';
import { Monthly } from './Monthly.tsx';
import shared from './shared.module.css';
import { Sources } from './Sources.tsx';

const REFRESH_MS = 60_000;

function coverage({ nodes, unpriced, unread, pending }: ProviderCost): string {
  const parts = [
    counted(nodes, 'node'),
    unpriced > 0 && `${unpriced} without a price`,
    unread > 0 && `${counted(unread, 'resource')} not read`,
    pending > 0 && `still reading ${counted(pending, 'resource')}`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** A month of the running nodes that the caller may see, by provider. */
export function EstateCost(): ReactNode {
  const { data, error } = useRead<{ items: ProviderCost[] }>(
    'costs',
    {},
    {
      refetchInterval: ({ state }) =>
        state.data?.items.some(({ pending }) => pending > 0) ? BUSY_REFRESH_INTERVAL : REFRESH_MS,
    },
  );
  if (!error && !data?.items.length) return null;
  return (
    <Section title="Running cost a month">
      {data ? (
        <div>
          <Tiles>
            {data.items.map((cost) => (
              <Tile key={cost.provider} large label={cost.providerTitle}>
                <Monthly cost={cost} />
                <p className={shared.note}>{coverage(cost)}</p>
              </Tile>
            ))}
          </Tiles>
          <Sources sources={data.items.flatMap(({ sources }) => sources)} />
        </div>
      ) : (
        <p className={shared.note}>{messageOf(error)}</p>
      )}
    </Section>
  );
}
