import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './Notice.module.css';

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface Props {
  tone?: keyof typeof ICONS;
  title?: ReactNode;
  actions?: ReactNode;
  /** For a notice that appears in answer to something and must be announced. */
  role?: 'alert' | 'status';
  children?: ReactNode;
}

export function Notice({ tone = 'info', title, actions, role, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={role}>
      <Icon size={16} className={classes.icon} />
      <div className={classes.content}>
        <div className={classes.text}>
          {title && <p className={classes.title}>{title}</p>}
          {children}
        </div>
        {actions && <div className={classes.actions}>{actions}</div>}
      </div>
    </div>
  );
}
