import { Button, Tooltip, type ButtonProps } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { Link } from 'react-router';

interface Props extends ButtonProps {
  /** Why it cannot be used. The button then stays visible and focusable, and says so. */
  denied?: string;
  /** Makes it a link. */
  to?: string;
  type?: 'button' | 'submit';
  onClick?: () => void;
}

export function GuardedButton({ denied, to, type, onClick, ...look }: Props): ReactNode {
  const reasonId = useId();
  if (denied === undefined) {
    return to ? (
      <Button component={Link} to={to} {...look} />
    ) : (
      <Button type={type} onClick={onClick} {...look} />
    );
  }
  return (
    <>
      <Tooltip label={denied}>
        <Button {...look} data-disabled aria-disabled aria-describedby={reasonId} />
      </Tooltip>
      <span id={reasonId} hidden>
        {denied}
      </span>
    </>
  );
}
