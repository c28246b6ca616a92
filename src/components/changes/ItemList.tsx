import { ActionIcon } from '@mantine/core';
import { ChevronRight, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { ChangeItem } from '#core/api/changes.ts';
import { counted } from '#core/form/words.ts';
import { findKind } from '#src/api/estate.ts';
import { useConnections } from '#src/api/queries.ts';
import { parseAddress } from '#src/app/address.ts';
import { links } from '#src/app/links.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { ShowMore } from '#src/components/ui/ShowMore.tsx';
import classes from './Changes.module.css';
import { ItemPlan } from './ItemPlan.tsx';
import { isPlanned, keyOf, placeOf } from './items.ts';
import { ITEM_STATES } from './words.ts';

const FIRST_ROWS = 5;
const MOST_NAMED = 3;

export type Drop = (items: ChangeItem[]) => void;

export const describeItem = ({ name, cluster }: ChangeItem): string =>
  cluster ? `${name} in ${cluster}` : name;

export function describeItems(items: ChangeItem[]): string {
  const names = items.slice(0, MOST_NAMED).map(describeItem).join(', ');
  return items.length > MOST_NAMED ? `${counted(items.length, 'item')}: ${names}, …` : names;
}

/** A link to the resource, where there is one. */
export function ItemName({ item }: { item: ChangeItem }): ReactNode {
  const { resource, name, action, state } = item;
  const address = action === 'create' && state !== 'applied' ? undefined : parseAddress(resource);
  if (!address) return name;
  return (
    <Link className="ff-link" to={links.detail(address, item.entry === undefined ? undefined : 'history')}>
      {name}
    </Link>
  );
}

interface Props {
  items: ChangeItem[];
  showWaves?: boolean;
  showKinds?: boolean;
  onDrop?: Drop;
}

export function ItemList({ items, ...rest }: Props): ReactNode {
  return (
    <ShowMore items={items} first={FIRST_ROWS}>
      {(shown) => (
        <ul className={classes.items} aria-label="Items">
          {shown.map((item) => (
            <Row key={keyOf(item)} item={item} {...rest} />
          ))}
        </ul>
      )}
    </ShowMore>
  );
}

function Row({ item, showWaves, showKinds, onDrop }: Omit<Props, 'items'> & { item: ChangeItem }): ReactNode {
  const [open, setOpen] = useState(false);
  const { state, cluster, wave } = item;
  const { label, tone } = ITEM_STATES[state];
  // A cluster can hold two kinds of one name.
  const kind = findKind(useConnections().data?.items, placeOf(item))?.title ?? placeOf(item).kind;
  const fullName = `${describeItem(item)} (${kind})`;
  return (
    <li>
      <div className={classes.row}>
        {isPlanned(item) && (
          <ActionIcon
            variant="subtle"
            size={24}
            aria-label={`Plan for ${fullName}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <ChevronRight size={14} />
          </ActionIcon>
        )}
        <div className={classes.cells}>
          <p>
            {/* A dry run is in a dialog, and a link would leave it. */}
            {onDrop ? item.name : <ItemName item={item} />}{' '}
            <span className="ff-dim">{[cluster, showKinds && kind].filter(Boolean).join(' · ')}</span>
          </p>
          {isPlanned(item) && <p className="ff-dim">{item.plan.consequences.sentence}</p>}
          {showWaves && wave !== undefined && <span className="ff-caps">Wave {wave}</span>}
          {state !== 'pending' && state !== 'skipped' && <Badge tone={tone}>{label}</Badge>}
        </div>
        {onDrop && (
          <ActionIcon
            variant="subtle"
            size={24}
            aria-label={`Drop ${fullName}`}
            onClick={() => onDrop([item])}
          >
            <X size={14} />
          </ActionIcon>
        )}
      </div>
      {open && isPlanned(item) && (
        <div className={classes.opened}>
          <ItemPlan item={item} />
        </div>
      )}
    </li>
  );
}
