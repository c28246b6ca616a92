import { useState } from 'react';

/**
 * Keeps the first defined value and ignores later ones. An editor starts from it and must outlive whatever happens to the
 * queries behind it: a refresh, a failure, an expired sign-in.
 */
export function useOpened<Value>(value: Value | undefined): Value | undefined {
  const [opened, setOpened] = useState(value);
  if (opened === undefined && value !== undefined) setOpened(value);
  return opened ?? value;
}
