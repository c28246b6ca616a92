import { Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './Badge.tsx';
import classes from './EmptyState.module.css';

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
  const Title = page ? 'h1' : 'p';
  return (
    <div className={classes.empty}>
      <span className={classes.icon} data-tone={tone}>
        <Icon size={18} />
      </span>
      <Title className={classes.title}>{title}</Title>
      {children && <div className={classes.text}>{children}</div>}
      {actions && <div className={classes.actions}>{actions}</div>}
    </div>
  );
}
