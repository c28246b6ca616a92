import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { formatCount } from '#core/form/words.ts';
import classes from './Changes.module.css';

const MORE_AT_ONCE = 100;

interface Props<Item> {
  items: Item[];
  /** How many are drawn at first. */
  first: number;
  children: (shown: Item[]) => ReactNode;
}

/** The start of a long list, and a button that says how much more there is. */
export function Few<Item>({ items, first, children }: Props<Item>): ReactNode {
  const [count, setCount] = useState(first);
  const left = items.length - count;
  return (
    <>
      {children(items.slice(0, count))}
      {left > 0 && (
        <Button
          variant="subtle"
          size="xs"
          className={classes.more}
          onClick={() => setCount(count + MORE_AT_ONCE)}
        >
          {left > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} of ${formatCount(left)} more` : `Show ${left} more`}
        </Button>
      )}
    </>
  );
}
