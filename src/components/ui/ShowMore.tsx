import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { formatCount } from '#core/form/words.ts';

const MORE_AT_ONCE = 100;

interface Props<Item> {
  items: Item[];
  /** How many are drawn at first. */
  first: number;
  children: (shown: Item[]) => ReactNode;
}

/** The start of a long list, and a button that says how much more there is. */
export function ShowMore<Item>({ items, first, children }: Props<Item>): ReactNode {
  const [count, setCount] = useState(first);
  const left = items.length - count;
  const more =
    left > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} of ${formatCount(left)} more` : `Show ${left} more`;
  return (
    <>
      {children(items.slice(0, count))}
      {/* It stays when all are shown, or the focus would be lost with it. */}
      {items.length > first && (
        <Button
          variant="subtle"
          size="xs"
          w="fit-content"
          onClick={() => setCount(left > 0 ? count + MORE_AT_ONCE : first)}
        >
          {left > 0 ? more : 'Show fewer'}
        </Button>
      )}
    </>
  );
}
