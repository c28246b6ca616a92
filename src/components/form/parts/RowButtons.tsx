import { ActionIcon, Button } from '@mantine/core';
import { Plus, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { inSentence } from '#core/form/words.ts';

interface Props {
  disabled?: boolean;
  onClick: () => void;
}

export function AddButton({ noun, ...button }: Props & { noun: string }): ReactNode {
  return (
    <Button variant="default" size="xs" leftSection={<Plus size={14} />} data-add {...button}>
      Add {inSentence(noun)}
    </Button>
  );
}

/** Unavailable rather than disabled, so that it keeps the focus when its row reaches an end of the list. */
export function RowButton({
  icon: Icon,
  name,
  disabled,
  onClick,
}: Props & { icon: LucideIcon; name: string }): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      size={26}
      title={name}
      aria-disabled={disabled}
      opacity={disabled ? 0.35 : undefined}
      onClick={disabled ? undefined : onClick}
    >
      <Icon size={14} />
    </ActionIcon>
  );
}
