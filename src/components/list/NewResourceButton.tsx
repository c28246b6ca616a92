import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import { createDenial, kindsIn } from '#src/api/estate.ts';
import { useConnections } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';

/** Leads to the form, or to whatever `place` leaves to be chosen. */
export function NewResourceButton({ place = {} }: { place?: Partial<Place> }): ReactNode {
  const { connection, kind, parent } = place;
  const kinds = kindsIn(useConnections().data?.items, connection).filter(({ id }) => !kind || id === kind);
  return (
    <GuardedButton
      to={connection && kind && parent ? links.create({ connection, kind, parent }) : links.choose(place)}
      denied={createDenial(kinds)}
      leftSection={<Plus size={15} />}
    >
      New resource
    </GuardedButton>
  );
}
