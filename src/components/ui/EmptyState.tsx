import { EmptyState as Empty } from '@mantine/core';
import { Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './Badge.tsx';

interface Props {
  title: string;
  icon?: LucideIcon;
  tone?: Tone;
  /** It stands in for a whole page, so its title is the page's heading. */
  page?: boolean;
  /** The next step. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({
  title,
  icon: Icon = Inbox,
  tone = 'neutral',
  page,
  actions,
  children,
}: Props): ReactNode {
  return (
    <Empty size="sm" variant="light" color="tone" data-tone={tone} icon={<Icon size={18} />}>
      <Empty.Title fz={15} fw={500} order={page ? 1 : undefined}>
        {title}
      </Empty.Title>
      {children && <Empty.Description component="div">{children}</Empty.Description>}
      {actions && <Empty.Actions>{actions}</Empty.Actions>}
    </Empty>
  );
}
