import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { EstateSaving, EstateSavings } from '#core/api/costs.ts';
import { counted } from '#core/form/words.ts';
import { groupBy } from '#core/machines/collections.ts';
import { formatSums } from '#core/machines/money.ts';
import { parseAddress } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import { ClusterLink } from '#src/components/clusters/ClusterLink.tsx';
import { percentOff } from '#src/components/machines/format.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import classes from './SavingList.module.css';
import { currenciesOf, currencyName, unreadConnections } from './words.ts';

const FIRST_SHOWN = 5;
/** Of each currency after the first. */
const FURTHER_SHOWN = 2;

interface Props {
  savings: EstateSavings;
  showsAll: boolean;
  onShowAll: (showsAll: boolean) => void;
}

export function SavingList({ savings, showsAll, onShowAll }: Props): ReactNode {
  const { items, total, saved, pending, unread, incomplete } = savings;
  const omissions = [
    ...unreadConnections(incomplete),
    ...(unread > 0 ? [`${counted(unread, 'resource')} that could not be read`] : []),
    ...(pending > 0 ? [`${counted(pending, 'resource')} still being looked at`] : []),
  ];
  const byCurrency = groupBy(items, (saving) => saving.saved[0]?.currency);
  const lists = currenciesOf(saved)
    .map((currency, rank) => ({
      currency,
      shown: (byCurrency.get(currency) ?? []).slice(
        0,
        showsAll ? Infinity : rank === 0 ? FIRST_SHOWN : FURTHER_SHOWN,
      ),
    }))
    .filter(({ shown }) => shown.length > 0);
  const shownCount = lists.flatMap(({ shown }) => shown).length;
  return (
    <Stack gap={12}>
      {total > 0 && (
        <p className="ff-secondary">
          Up to{' '}
          <strong data-tone="success">{formatSums(saved.toSorted((a, b) => b.amount - a.amount))}</strong> a
          month, with the best one for each resource, once its workloads have moved.
        </p>
      )}
      {omissions.length > 0 && <small data-tone="warning">Leaves out {omissions.join(', ')}.</small>}
      {total === 0 && pending === 0 && (
        <EmptyState title="No saving found">
          Allowing Arm, spot or a newer family would not make any of the nodes that were read cheaper.
        </EmptyState>
      )}
      {lists.map(({ currency, shown }) => (
        <div key={currency} className={classes.list}>
          {lists.length > 1 && <h3 className="ff-head ff-caps">In {currencyName(currency)}s</h3>}
          <ol className="ff-rows" aria-label={`Savings in ${currency}`}>
            {shown.map((saving) => (
              <Row key={`${saving.resource} ${saving.id}`} saving={saving} />
            ))}
          </ol>
        </div>
      ))}
      {showsAll && shownCount < total && (
        <p className="ff-note">
          These are the greatest {shownCount} of {total}. Filter to see the rest.
        </p>
      )}
      {(showsAll || shownCount < total) && (
        <Button variant="default" size="xs" w="fit-content" onClick={() => onShowAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${total}`}
        </Button>
      )}
    </Stack>
  );
}

function Row({ saving }: { saving: EstateSaving }): ReactNode {
  const { id, label, name, cluster, kindTitle, saved, cost, denied } = saving;
  const address = parseAddress(saving.resource);
  if (!address) return null;
  const moved = cost.moves.reduce((nodes, { from }) => nodes + from.nodes, 0);
  return (
    <li>
      <div className={classes.amount}>
        <strong data-tone="success">{formatSums(saved)}</strong>
        <small>{percentOff(saving)}</small>
      </div>
      <div className={classes.what}>
        <p>
          <b>{label}</b> on{' '}
          <Link className="ff-link" to={links.detail(address)}>
            {name}
          </Link>{' '}
          in <ClusterLink name={cluster} />
        </p>
        <small>
          {kindTitle}, {moved} of {counted(cost.nodes, 'node')}. {saving.catch}
        </small>
      </div>
      <GuardedButton
        size="xs"
        variant="default"
        aria-label={`Review: ${label} on ${name} in ${cluster}`}
        denied={denied}
        to={links.edit(address, { saving: id })}
      >
        Review
      </GuardedButton>
    </li>
  );
}
