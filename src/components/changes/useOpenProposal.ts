import { useNavigate } from 'react-router';
import type { StoredChange } from '#core/api/changes.ts';
import { useRefreshAll } from '#src/api/queries.ts';
import { parseAddressPath } from '#src/app/address.ts';
import { useHostEvents } from '#src/app/host.ts';
import { links } from '#src/app/links.ts';

/** What follows storing a change: a host page is told, and its page opens. A toast would cover that page's buttons. */
export function useOpenProposal({ replace = false } = {}): (change: StoredChange) => void {
  const navigate = useNavigate();
  const { emit } = useHostEvents();
  const refreshAll = useRefreshAll();
  return ({ id, items }) => {
    emit('proposed', parseAddressPath(items.length === 1 ? (items[0]?.resource ?? '') : ''), { change: id });
    void refreshAll();
    void navigate(links.change(id), { replace });
  };
}
